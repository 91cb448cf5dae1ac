//! Points of the page, with y growing downwards.

use std::f64::consts::{PI, TAU};
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Default)]
pub(in crate::report) struct Point(pub(in crate::report) f64, pub(in crate::report) f64);

impl Point {
    /// At `radius` from the origin, `turns` clockwise from straight up.
    pub(super) fn polar(radius: f64, turns: f64) -> Self {
        let (sin, cos) = (TAU * turns).sin_cos();
        Self(radius * sin, -radius * cos)
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// This, a quarter turn anticlockwise.
    pub(super) fn normal(self) -> Self {
        Self(self.1, -self.0)
    }
}

/// The radius of a circle on which `count` points are `spacing` apart.
pub(super) fn ring_radius(count: usize, spacing: f64) -> f64 {
    spacing / 2.0 / (PI / count.max(2) as f64).sin()
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}
