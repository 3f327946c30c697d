//! Weights with an exponent of their own, so that the product over a long word does not underflow.

/// `mantissa · 2^exponent`, not negative.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scaled {
    pub mantissa: f64,
    pub exponent: i64,
}

/// 2^`exponent`, or the nearest of 0 and 2^1023.
#[inline(always)]
pub(super) fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent.clamp(-1023, 1023) + 1023) as u64) << 52)
}

/// ⌊log₂ `value`⌋, as far as [`power_of_two`] can undo it.
#[inline(always)]
pub(super) fn exponent_of(value: f64) -> i64 {
    ((value.to_bits() >> 52 & 0x7ff) as i64 - 1023).min(1022)
}

impl Scaled {
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: 0 };

    /// The product of `weights`.
    pub fn product(weights: impl Iterator<Item = f64>) -> Self {
        weights.fold(Self::new(1.0), |all, one| all.times(Self::new(one)).normalized())
    }

    #[inline]
    pub fn new(mantissa: f64) -> Self {
        Self { mantissa, exponent: 0 }
    }

    /// The same number with a mantissa from 1 to 2.
    #[inline]
    pub fn normalized(self) -> Self {
        if self.mantissa == 0.0 {
            return Self::ZERO;
        }
        let shift = exponent_of(self.mantissa);
        Self { mantissa: self.mantissa * power_of_two(-shift), exponent: self.exponent + shift }
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        Self { mantissa: self.mantissa * other.mantissa, exponent: self.exponent + other.exponent }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        if self.mantissa == 0.0 || other.mantissa == 0.0 {
            return if self.mantissa == 0.0 { other } else { self };
        }
        let exponent = self.exponent.max(other.exponent);
        let part = |one: Self| one.mantissa * power_of_two(one.exponent - exponent);
        Self { mantissa: part(self) + part(other), exponent }
    }

    #[inline]
    pub fn share_of(self, whole: Self) -> f64 {
        self.mantissa / whole.mantissa * power_of_two(self.exponent - whole.exponent)
    }

    pub fn log2(self) -> f64 {
        self.mantissa.log2() + self.exponent as f64
    }
}
