//! aⁿbⁿcⁿ: three parts are read in step.

use gi_plugins::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pipeline = Parallel::new("LLL").learner(Ktlss::new(2))?;
    let model = pipeline.learn(&Sample::positive(["abc", "aabbcc"]))?;
    println!("{}", model.class());
    print!("{}", export(&model, Export::Grammar, &Budget::default())?);
    for word in ["aaaabbbbcccc", "aabbc"] {
        println!("{word}: {}", model.accepts(word)?);
    }
    Ok(())
}
