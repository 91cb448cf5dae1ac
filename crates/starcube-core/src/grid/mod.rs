//! Grid algorithms are written once, against a view, and the view says what each move costs on its network.

pub(crate) mod machine;
pub(crate) mod view;
