//! The star paper's algorithms (Rajasekaran and Wei, sections 3 to 6), and others that
//! beat them, written against a [`Machine`](crate::Machine) so that they run on any grid view.
//!
//! | The paper | Here |
//! |---|---|
//! | Indexing and chains | [`Label`](crate::Label) |
//! | Prefix, and n prefixes (Lemmas 3.1, 3.2) | [`Machine::scan`](crate::Machine::scan) |
//! | Copying (Lemma 3.3) | [`copy`] |
//! | Sorting a sample (Lemma 4.1) | [`sort_sample`] |
//! | Select, and a set of selections (Theorems 4.1, 4.2) | [`select`], [`select_many`] |
//! | Sort (Theorem 5.1) | [`selection_sort`] |
//! | Packing, and multiple packing (Lemmas 6.1, 6.2) | [`pack`] |
//! | Permutation routing (Theorem 6.1) | [`route_by_packing`] |
//!
//! Beyond the paper are [`merge_split_sort`], [`shear_sort`], [`quicksort`], [`sample_sort`],
//! [`select_by_medians`] and [`floyd_rivest_select`].
//! The textbook sorts are [`odd_even_sort`], [`bitonic_sort`] and [`snake_sort`]. The hypercube top-k paper is in [`top`].
//!
//! Keys are [`Record`]s: all different, in the first slots of a field, with padding after them. A function
//! that takes their `count` refuses a field that holds another number.
//!
//! Every function runs under either port model, on a grid without faults unless it says otherwise. Costs are
//! for one key at each of the N = n! nodes of `star:n`. Lemmas and theorems are those of S. Rajasekaran and
//! D. S. L. Wei, *Selection, Routing, and Sorting on the Star Graph*.
//!
//! ```
//! use starcube::grid::{self, Tagged};
//! use starcube::{Scan, Simulator};
//!
//! let mut keys: Vec<_> = (0..24).map(|origin| Tagged::Key(origin * 7 % 24, origin)).collect();
//! let sim = Simulator::new("star:4".parse()?);
//! let (tenth, _) = sim.run(&mut keys, |m, x| grid::select(m, Scan::Chain, x, 24, 10))?;
//! assert_eq!(tenth, Tagged::Key(9, 15));
//! # Ok::<(), starcube::Error>(())
//! ```

pub(crate) mod forecast;
pub(crate) mod medians;
mod misuse;
pub(crate) mod networks;
mod packing;
pub(crate) mod quick;
pub(crate) mod ranking;
mod record;
pub(crate) mod sample;
mod select;
mod sort;
pub(crate) mod textbook;
pub mod top;

pub use medians::select_by_medians;
pub use networks::{merge_split_sort, shear_sort};
pub use packing::{Parcel, Schedule, pack, route_by_packing, route_by_sorting};
pub use quick::quicksort;
pub use ranking::select::floyd_rivest_select;
pub use ranking::sort::sample_sort;
pub(crate) use record::word_record;
pub use record::{Record, Tagged};
pub(crate) use sample::Layout;
pub use sample::{copy, sample_capacity, sort_sample};
pub(crate) use select::check_ranks;
pub use select::{select, select_many};
pub use sort::selection_sort;
pub use textbook::{bitonic_sort, odd_even_sort, snake_sort};
