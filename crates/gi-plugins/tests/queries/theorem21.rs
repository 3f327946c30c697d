//! The one permutation that equals a pipeline.

use gi_core::teacher::{Ending, Flattened};
use gi_core::{Codec, Sequence, Spelling};
use gi_transforms::{Control, Inverse, Parallel, Psi, Reverse, Takada, Tier};

use super::*;

fn flattened(transforms: Transforms) -> Result<Flattened> {
    Flattened::new(&Sequence::new(transforms), &Budget::default())
}

#[test]
fn it_shows_the_symbols_of_the_control_word_in_their_order() {
    let psi = flattened(vec![Box::new(Psi::default()), Box::new(Control::new(2))]).unwrap();
    assert_eq!(psi.images(5).unwrap(), [1, 3, 5, 4, 2]);

    let transforms: Transforms =
        vec![Box::new(Psi::new(2, 1)), Box::new(Control::new(3)), Box::new(Reverse {})];
    let mut codec = Codec::new(&Sequence::new(transforms.clone()), Spelling::default()).unwrap();
    let family = flattened(transforms).unwrap();
    for length in 0..14 {
        let word = &"abcdefghijklmn"[..length];
        let letters = codec.encode(word, &Budget::default()).unwrap().to_vec();
        let shown: Vec<_> =
            codec.write_letters(&letters).chars().filter(char::is_ascii_lowercase).collect();
        let images = family.images(length).unwrap();
        assert_eq!(images.iter().map(|&place| shown[place - 1]).collect::<String>(), word);
    }
}

#[test]
fn a_language_of_the_pipeline_is_its_image_of_a_regular_one() {
    let cases: [(Transforms, Truth); 2] = [
        (behind(Takada::new(2)), |word| is_copies(word, 2)),
        (behind(Parallel::new("LLL")), |word| is_copies(word, 3)),
    ];
    for (transforms, truth) in cases {
        let family = flattened(transforms).unwrap();
        let preimage = |shown: &str| {
            let images = family.images(shown.len()).unwrap();
            truth(&images.iter().map(|&place| &shown[place - 1..place]).collect::<String>())
        };
        let found =
            ttt(Vec::new(), &mut &preimage, &Inquiry { tests: 2000, ..over("ab") }).unwrap();
        assert!(matches!(found.ending, Ending::Tested(_)));
        assert_agrees(&found.model, &words("ab", 12), preimage);
    }
}

#[test]
fn other_pipelines_equal_no_permutation() {
    assert!(flattened(behind(Tier::new(["a"]))).is_err());
    assert!(
        flattened(vec![Box::new(Control::new(2)), Box::new(Inverse::new(Psi::default()))]).is_err()
    );
}
