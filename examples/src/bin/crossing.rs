//! aⁿbᵐcⁿdᵐ, the crossing dependencies of Swiss German: the two halves are read in step.

use gi_plugins::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pipeline = Parallel::new("LL").learner(Ktlss::new(2))?;
    let model = pipeline.learn(&Sample::positive(["abcd", "aabbccdd"]))?;
    println!("{}", model.class());
    print!("{}", export(&model, Export::Grammar, &Budget::default())?);
    for word in ["aaabcccd", "aaabccdd"] {
        println!("{word}: {}", model.accepts(word)?);
    }
    Ok(())
}
