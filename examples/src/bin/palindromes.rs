//! Palindromes: both ends are read at once, and must agree.

use gi_plugins::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pipeline = Sigma::default().learner(Ktlss::new(1))?;
    let model = pipeline.learn(&Sample::positive(["abba", "aba", "bab"]))?;
    println!("{}", model.class());
    print!("{}", export(&model, Export::Grammar, &Budget::default())?);
    for word in ["babbabbab", "babbabb"] {
        println!("{word}: {}", model.accepts(word)?);
    }
    Ok(())
}
