//! ww: the two halves are read in step, and must agree.

use gi_plugins::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pipeline = Parallel::new("LL").learner(Ktlss::new(1))?;
    let model = pipeline.learn(&Sample::positive(["abab", "bbabba"]))?;
    println!("{}", model.class());
    print!("{}", export(&model, Export::Grammar, &Budget::default())?);
    for word in ["abbbaabbba", "abbbaabbbb"] {
        println!("{word}: {}", model.accepts(word)?);
    }
    Ok(())
}
