//! Reading a network's name, such as `torus:4x4`.

use super::{Cube, Family, Generators, Label, Mesh, Network, Permutations, Symmetric};
use crate::{Error, Result};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

const CHOICES: &str = "star:N, pancake:N, bubble:N, cube:D, mesh:AxBx..., torus:AxBx..., ring:N, nkstar:N,K, ccc:D or cayley:PERM,...";

/// Node numbers and their sums stay clear of the end of a word.
const MAX_NODES: u64 = 1 << 62;

impl FromStr for Network {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self> {
        let lower = spec.trim().to_lowercase();
        let (kind, size) = lower.split_once(':').unwrap_or((&lower, ""));
        let number = |text: &str, range: RangeInclusive<u64>| {
            text.trim().parse().ok().filter(|size| range.contains(size)).ok_or_else(|| {
                let (least, most) = range.into_inner();
                let example = if kind == "nkstar" { "5,3" } else { "4" };
                let most = if most == MAX_NODES { "up".into() } else { format!("to {most}") };
                Error::Input(format!(
                    "bad network {spec:?}: {kind} takes whole numbers from {least} {most}, as in {kind}:{example}"
                ))
            })
        };
        let symmetric = |family: std::result::Result<Symmetric, String>, size: String| match family {
            Ok(family) => Ok(Self {
                name: format!("{kind}:{size}").into(),
                family: Arc::new(Family::Symmetric(family)),
            }),
            Err(why) => Err(Error::Input(format!("bad network {spec:?}: {why}"))),
        };
        let sizes = match kind {
            "nkstar" => {
                let (n, k) = size.split_once(',').ok_or_else(|| {
                    Error::Input(format!("bad network {spec:?}: give n and k, as in nkstar:5,3"))
                })?;
                let (n, k) = (number(n, 2..=Label::MAX as u64)?, number(k, 1..=Label::MAX as u64)?);
                return symmetric(Symmetric::nk_star(n as usize, k as usize), format!("{n},{k}"));
            }
            "ccc" => {
                return number(size, 3..=21).and_then(|d| symmetric(Symmetric::cycles(d), d.to_string()));
            }
            "cayley" => {
                let generators =
                    size.split(',').map(|text| text.trim().parse()).collect::<Result<Vec<Label>>>()?;
                return symmetric(
                    Symmetric::cayley(&generators),
                    generators.iter().map(Label::to_string).collect::<Vec<_>>().join(","),
                );
            }
            "star" | "pancake" | "bubble" => vec![number(size, 1..=Label::MAX as u64)?],
            "cube" => vec![number(size, 0..=MAX_NODES.ilog2().into())?],
            "ring" => vec![number(size, 1..=MAX_NODES)?],
            "mesh" | "torus" => {
                size.split(['x', '×']).map(|side| number(side, 1..=MAX_NODES)).collect::<Result<_>>()?
            }
            _ => return Err(Error::Input(format!("unknown network {spec:?}; use {CHOICES}"))),
        };
        if sizes.iter().fold(1u64, |nodes, &side| nodes.saturating_mul(side)) > MAX_NODES {
            return Err(Error::Input(format!("bad network {spec:?}: it has more than 2^62 nodes")));
        }

        let permutations =
            |generators| Family::Permutations(Permutations::new(generators, sizes[0] as usize));
        let family = match kind {
            "star" => permutations(Generators::Star),
            "pancake" => permutations(Generators::Pancake),
            "bubble" => permutations(Generators::Bubble),
            "cube" => Family::Cube(Cube { dimensions: sizes[0] as usize }),
            _ => Family::Mesh(Mesh::new(&sizes, kind != "mesh")),
        };
        let sizes: Vec<_> = sizes.iter().map(u64::to_string).collect();
        Ok(Self { name: format!("{kind}:{}", sizes.join("x")).into(), family: Arc::new(family) })
    }
}
