//! aⁿbⁿ: the paper's Ψ∘Control∘2-TLSS.

use gi_plugins::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pipeline = Psi::default().then(Control::new(2)).learner(Ktlss::new(2))?;
    let model = pipeline.learn(&Sample::positive(["ab", "aabb", "aaabbb"]))?;
    println!("{}", model.class());
    print!("{}", export(&model, Export::Grammar, &Budget::default())?);
    for word in ["aaaaabbbbb", "aaaabbb"] {
        println!("{word}: {}", model.accepts(word)?);
    }
    Ok(())
}
