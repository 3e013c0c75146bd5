//! `pandora check`, `explain` and `diff`.
