//! Uses every item of `starcube` 0.1.0. Written by `record_rust.py`, and never edited.

/// Implements each trait with only what it requires.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Least;

/// Implements each trait in full.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Most;

fn grid_top_bitonic<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    keys: &mut starcube::Field<'_, R>,
    k: usize,
) -> starcube::Result<(starcube::Field<'static, R>, u64)> {
    starcube::grid::top::bitonic::<R>(m, keys, k)
}

fn grid_top_published_fields(it: starcube::grid::top::Published) {
    let starcube::grid::top::Published { steps, comparisons, .. } = it;
    let _: u64 = steps;
    let _: u64 = comparisons;
}

fn grid_top_published_new(n: u32, k: u64, faults: usize) -> Option<starcube::grid::top::Published> {
    <starcube::grid::top::Published>::new(n, k, faults)
}

fn grid_top_published_impl(
    it: starcube::grid::top::Published,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn grid_top_relay_variants(it: starcube::grid::top::Relay) {
    match it {
        starcube::grid::top::Relay::AsPrinted => {
            let _: starcube::grid::top::Relay = starcube::grid::top::Relay::AsPrinted;
        }
        starcube::grid::top::Relay::Repaired => {
            let _: starcube::grid::top::Relay = starcube::grid::top::Relay::Repaired;
        }
        _ => {}
    }
}

fn grid_top_relay_impl(
    it: starcube::grid::top::Relay,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn grid_top_exchange<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    lists: &mut starcube::Field<'_, R>,
    relay: starcube::grid::top::Relay,
) -> starcube::Result<u64> {
    starcube::grid::top::exchange::<R>(m, lists, relay)
}

fn grid_select_by_medians<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    scan: starcube::Scan,
    keys: &starcube::Field<'_, R>,
    count: u64,
    ranks: &[u64],
) -> starcube::Result<Vec<R>> {
    starcube::grid::select_by_medians::<R>(m, scan, keys, count, ranks)
}

fn grid_merge_split_sort<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    keys: &mut starcube::Field<'_, R>,
) -> starcube::Result {
    starcube::grid::merge_split_sort::<R>(m, keys)
}

fn grid_shear_sort<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    keys: &mut starcube::Field<'_, R>,
) -> starcube::Result {
    starcube::grid::shear_sort::<R>(m, keys)
}

fn grid_parcel_fields(it: starcube::grid::Parcel) {
    let starcube::grid::Parcel { .. } = it;
}

fn grid_parcel_new(item: u32, to: u32) -> starcube::grid::Parcel {
    <starcube::grid::Parcel>::new(item, to)
}

fn grid_parcel_to(it: starcube::grid::Parcel) -> Option<usize> {
    <starcube::grid::Parcel>::to(it)
}

fn grid_parcel_impl(
    it: starcube::grid::Parcel,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq
+ PartialOrd
+ Ord
+ starcube::Packet
+ starcube::grid::Record {
    it
}

fn grid_schedule_variants(it: starcube::grid::Schedule) {
    match it {
        starcube::grid::Schedule::Lockstep => {
            let _: starcube::grid::Schedule = starcube::grid::Schedule::Lockstep;
        }
        starcube::grid::Schedule::Pipelined => {
            let _: starcube::grid::Schedule = starcube::grid::Schedule::Pipelined;
        }
        _ => {}
    }
}

fn grid_schedule_impl(
    it: starcube::grid::Schedule,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn grid_pack<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    scan: starcube::Scan,
    piles: &starcube::Field<'_, R>,
    schedule: starcube::grid::Schedule,
) -> starcube::Result<starcube::Field<'static, R>> {
    starcube::grid::pack::<R>(m, scan, piles, schedule)
}

fn grid_route_by_packing(
    m: &mut starcube::Machine<'_>,
    scan: starcube::Scan,
    parcels: &mut starcube::Field<'_, starcube::grid::Parcel>,
    schedule: starcube::grid::Schedule,
) -> starcube::Result {
    starcube::grid::route_by_packing(m, scan, parcels, schedule)
}

fn grid_route_by_sorting(
    m: &mut starcube::Machine<'_>,
    parcels: &mut starcube::Field<'_, starcube::grid::Parcel>,
    count: u64,
) -> starcube::Result {
    starcube::grid::route_by_sorting(m, parcels, count)
}

fn grid_quicksort<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    scan: starcube::Scan,
    keys: &mut starcube::Field<'_, R>,
    count: u64,
) -> starcube::Result {
    starcube::grid::quicksort::<R>(m, scan, keys, count)
}

fn grid_record_pad<It: starcube::grid::Record>() -> It {
    const { <It as starcube::grid::Record>::PAD }
}

fn grid_record_supertraits(it: impl starcube::grid::Record) -> impl starcube::Packet + Ord {
    it
}

impl starcube::grid::Record for Least {
    const PAD: Self = unreachable!();
}

impl starcube::grid::Record for Most {
    const PAD: Self = unreachable!();
}

fn grid_record_impl<K: starcube::Packet + PartialOrd>(
    it: starcube::grid::Tagged<K>,
) -> impl starcube::grid::Record {
    it
}

fn grid_tagged_variants<K>(it: starcube::grid::Tagged<K>) {
    match it {
        starcube::grid::Tagged::Key(field_0, field_1) => {
            let _: K = field_0;
            let _: u64 = field_1;
            let _: starcube::grid::Tagged<K> = starcube::grid::Tagged::Key(field_0, field_1);
        }
        starcube::grid::Tagged::Pad => {
            let _: starcube::grid::Tagged<K> = starcube::grid::Tagged::Pad;
        }
    }
}

fn grid_tagged_impl<K>(it: starcube::grid::Tagged<K>) -> impl Send
where
    K: Send,
{
    it
}

fn grid_tagged_impl_2<K>(it: starcube::grid::Tagged<K>) -> impl Sync
where
    K: Sync,
{
    it
}

fn grid_tagged_impl_3<K>(it: starcube::grid::Tagged<K>) -> impl Unpin
where
    K: Unpin,
{
    it
}

fn grid_tagged_impl_4<K>(it: starcube::grid::Tagged<K>) -> impl std::panic::UnwindSafe
where
    K: std::panic::UnwindSafe,
{
    it
}

fn grid_tagged_impl_5<K>(it: starcube::grid::Tagged<K>) -> impl std::panic::RefUnwindSafe
where
    K: std::panic::RefUnwindSafe,
{
    it
}

fn grid_tagged_impl_6<K: Clone>(it: starcube::grid::Tagged<K>) -> impl Clone {
    it
}

fn grid_tagged_impl_7<K: Copy>(it: starcube::grid::Tagged<K>) -> impl Copy {
    it
}

fn grid_tagged_impl_8<K: std::fmt::Debug>(it: starcube::grid::Tagged<K>) -> impl std::fmt::Debug {
    it
}

fn grid_tagged_impl_9<K: PartialEq>(it: starcube::grid::Tagged<K>) -> impl PartialEq {
    it
}

fn grid_tagged_impl_10<K: PartialOrd>(it: starcube::grid::Tagged<K>) -> impl Ord + PartialOrd + Eq {
    it
}

fn grid_tagged_impl_11<K: starcube::Packet>(it: starcube::grid::Tagged<K>) -> impl starcube::Packet {
    it
}

fn grid_copy<T: starcube::Packet>(
    m: &mut starcube::Machine<'_>,
    x: &mut starcube::Field<'_, T>,
    axes: usize,
) -> starcube::Result {
    starcube::grid::copy::<T>(m, x, axes)
}

fn grid_sample_capacity(view: &starcube::View, axes: usize) -> usize {
    starcube::grid::sample_capacity(view, axes)
}

fn grid_sort_sample<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    scan: starcube::Scan,
    keys: &starcube::Field<'_, R>,
) -> starcube::Result<starcube::Field<'static, R>> {
    starcube::grid::sort_sample::<R>(m, scan, keys)
}

fn grid_select<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    scan: starcube::Scan,
    keys: &starcube::Field<'_, R>,
    count: u64,
    rank: u64,
) -> starcube::Result<R> {
    starcube::grid::select::<R>(m, scan, keys, count, rank)
}

fn grid_select_many<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    scan: starcube::Scan,
    keys: &starcube::Field<'_, R>,
    count: u64,
    ranks: &[u64],
) -> starcube::Result<Vec<R>> {
    starcube::grid::select_many::<R>(m, scan, keys, count, ranks)
}

fn grid_selection_sort<R: starcube::grid::Record>(
    m: &mut starcube::Machine<'_>,
    scan: starcube::Scan,
    keys: &mut starcube::Field<'_, R>,
    count: u64,
) -> starcube::Result {
    starcube::grid::selection_sort::<R>(m, scan, keys, count)
}

fn load_fields(it: starcube::Load) {
    let starcube::Load { .. } = it;
}

fn load_new(pattern: starcube::Pattern) -> starcube::Load {
    <starcube::Load>::new(pattern)
}

fn load_algo(it: starcube::Load, algo: starcube::RouteAlgo) -> starcube::Load {
    <starcube::Load>::algo(it, algo)
}

fn load_warmup(it: starcube::Load, steps: impl Into<Option<u32>>) -> starcube::Load {
    <starcube::Load>::warmup(it, steps)
}

fn load_steps(it: starcube::Load, steps: impl Into<Option<u32>>) -> starcube::Load {
    <starcube::Load>::steps(it, steps)
}

fn load_run(
    it: &starcube::Load,
    sim: &starcube::Simulator,
    rates: &[f64],
) -> starcube::Result<starcube::Loaded> {
    <starcube::Load>::run(it, sim, rates)
}

fn load_impl(
    it: starcube::Load,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug {
    it
}

fn loaded_fields(it: starcube::Loaded) {
    let starcube::Loaded { points, report, .. } = it;
    let _: Vec<starcube::Point> = points;
    let _: starcube::Report = report;
}

fn loaded_impl(
    it: starcube::Loaded,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq {
    it
}

fn numbers_variants(it: starcube::Numbers) {
    match it {
        starcube::Numbers::Int(field_0) => {
            let _: Vec<i64> = field_0;
            let _: starcube::Numbers = starcube::Numbers::Int(field_0);
        }
        starcube::Numbers::Wide(field_0) => {
            let _: Vec<i128> = field_0;
            let _: starcube::Numbers = starcube::Numbers::Wide(field_0);
        }
        starcube::Numbers::Float(field_0) => {
            let _: Vec<f64> = field_0;
            let _: starcube::Numbers = starcube::Numbers::Float(field_0);
        }
        _ => {}
    }
}

fn numbers_len(it: &starcube::Numbers) -> usize {
    <starcube::Numbers>::len(it)
}

fn numbers_is_empty(it: &starcube::Numbers) -> bool {
    <starcube::Numbers>::is_empty(it)
}

fn numbers_get(it: &starcube::Numbers, index: usize) -> Option<starcube::Number> {
    <starcube::Numbers>::get(it, index)
}

fn numbers_iter(it: &starcube::Numbers) -> impl Iterator<Item = starcube::Number> {
    <starcube::Numbers>::iter(it)
}

fn numbers_impl(
    it: starcube::Numbers,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq
+ From<Vec<i64>>
+ From<Vec<i32>>
+ From<Vec<i128>>
+ From<Vec<u64>>
+ From<Vec<f64>> {
    it
}

fn op_variants(it: starcube::Op) {
    match it {
        starcube::Op::Sum => {
            let _: starcube::Op = starcube::Op::Sum;
        }
        starcube::Op::Min => {
            let _: starcube::Op = starcube::Op::Min;
        }
        starcube::Op::Max => {
            let _: starcube::Op = starcube::Op::Max;
        }
        _ => {}
    }
}

fn op_all() -> &'static [starcube::Op] {
    const { <starcube::Op>::ALL }
}

fn op_name(it: starcube::Op) -> &'static str {
    <starcube::Op>::name(it)
}

fn op_impl(
    it: starcube::Op,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default
+ PartialEq
+ Eq {
    it
}

fn prefix_fields(it: starcube::Prefix) {
    let starcube::Prefix { .. } = it;
}

fn prefix_new(op: starcube::Op) -> starcube::Prefix {
    <starcube::Prefix>::new(op)
}

fn prefix_scan(it: starcube::Prefix, scan: impl Into<Option<starcube::Scan>>) -> starcube::Prefix {
    <starcube::Prefix>::scan(it, scan)
}

fn prefix_check(it: &starcube::Prefix, sim: &starcube::Simulator, keys: usize) -> starcube::Result {
    <starcube::Prefix>::check(it, sim, keys)
}

fn prefix_run(
    it: &starcube::Prefix,
    sim: &starcube::Simulator,
    keys: impl Into<starcube::Numbers>,
) -> starcube::Result<starcube::Prefixes> {
    <starcube::Prefix>::run(it, sim, keys)
}

fn prefix_impl(
    it: starcube::Prefix,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default {
    it
}

fn prefixes_fields(it: starcube::Prefixes) {
    let starcube::Prefixes { values, total, report, .. } = it;
    let _: starcube::Numbers = values;
    let _: starcube::Number = total;
    let _: starcube::Report = report;
}

fn prefixes_impl(
    it: starcube::Prefixes,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq {
    it
}

fn report_fields(it: starcube::Report) {
    let starcube::Report { algo, scan, cost, phases, digest, .. } = it;
    let _: &'static str = algo;
    let _: Option<starcube::Scan> = scan;
    let _: starcube::Cost = cost;
    let _: Vec<starcube::Phase> = phases;
    let _: u64 = digest;
}

fn report_impl(
    it: starcube::Report,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn route_fields(it: starcube::Route) {
    let starcube::Route { .. } = it;
}

fn route_new() -> starcube::Route {
    <starcube::Route>::new()
}

fn route_algo(it: starcube::Route, algo: starcube::RouteAlgo) -> starcube::Route {
    <starcube::Route>::algo(it, algo)
}

fn route_scan(it: starcube::Route, scan: impl Into<Option<starcube::Scan>>) -> starcube::Route {
    <starcube::Route>::scan(it, scan)
}

fn route_run(
    it: &starcube::Route,
    sim: &starcube::Simulator,
    demand: &starcube::Demand,
) -> starcube::Result<starcube::Routed> {
    <starcube::Route>::run(it, sim, demand)
}

fn route_impl(
    it: starcube::Route,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default {
    it
}

fn route_algo_variants(it: starcube::RouteAlgo) {
    match it {
        starcube::RouteAlgo::Greedy => {
            let _: starcube::RouteAlgo = starcube::RouteAlgo::Greedy;
        }
        starcube::RouteAlgo::Valiant => {
            let _: starcube::RouteAlgo = starcube::RouteAlgo::Valiant;
        }
        starcube::RouteAlgo::Packing => {
            let _: starcube::RouteAlgo = starcube::RouteAlgo::Packing;
        }
        starcube::RouteAlgo::PackingLockstep => {
            let _: starcube::RouteAlgo = starcube::RouteAlgo::PackingLockstep;
        }
        starcube::RouteAlgo::Sort => {
            let _: starcube::RouteAlgo = starcube::RouteAlgo::Sort;
        }
        _ => {}
    }
}

fn route_algo_all() -> &'static [starcube::RouteAlgo] {
    const { <starcube::RouteAlgo>::ALL }
}

fn route_algo_name(it: starcube::RouteAlgo) -> &'static str {
    <starcube::RouteAlgo>::name(it)
}

fn route_algo_needs_permutation(it: starcube::RouteAlgo) -> bool {
    <starcube::RouteAlgo>::needs_permutation(it)
}

fn route_algo_impl(
    it: starcube::RouteAlgo,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default
+ PartialEq
+ Eq {
    it
}

fn routed_fields(it: starcube::Routed) {
    let starcube::Routed { delivered, undeliverable, congestion, busiest, loads, report, .. } = it;
    let _: u64 = delivered;
    let _: Vec<starcube::Flow> = undeliverable;
    let _: u64 = congestion;
    let _: Vec<starcube::LinkLoad> = busiest;
    let _: starcube::LinkLoads = loads;
    let _: starcube::Report = report;
}

fn routed_impl(
    it: starcube::Routed,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug {
    it
}

fn select_fields(it: starcube::Select) {
    let starcube::Select { .. } = it;
}

fn select_ranks(ranks: impl IntoIterator<Item = u64>) -> starcube::Select {
    <starcube::Select>::ranks(ranks)
}

fn select_median() -> starcube::Select {
    <starcube::Select>::median()
}

fn select_quantiles(parts: u64) -> starcube::Select {
    <starcube::Select>::quantiles(parts)
}

fn select_algo(it: starcube::Select, algo: impl Into<Option<starcube::SelectAlgo>>) -> starcube::Select {
    <starcube::Select>::algo(it, algo)
}

fn select_scan(it: starcube::Select, scan: impl Into<Option<starcube::Scan>>) -> starcube::Select {
    <starcube::Select>::scan(it, scan)
}

fn select_check(it: &starcube::Select, sim: &starcube::Simulator, keys: usize) -> starcube::Result {
    <starcube::Select>::check(it, sim, keys)
}

fn select_run<K: starcube::Key>(
    it: &starcube::Select,
    sim: &starcube::Simulator,
    keys: &[K],
) -> starcube::Result<starcube::Selected<K>> {
    <starcube::Select>::run::<K>(it, sim, keys)
}

fn select_impl(
    it: starcube::Select,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug {
    it
}

fn select_algo_variants(it: starcube::SelectAlgo) {
    match it {
        starcube::SelectAlgo::Sample => {
            let _: starcube::SelectAlgo = starcube::SelectAlgo::Sample;
        }
        starcube::SelectAlgo::Medians => {
            let _: starcube::SelectAlgo = starcube::SelectAlgo::Medians;
        }
        _ => {}
    }
}

fn select_algo_all() -> &'static [starcube::SelectAlgo] {
    const { <starcube::SelectAlgo>::ALL }
}

fn select_algo_name(it: starcube::SelectAlgo) -> &'static str {
    <starcube::SelectAlgo>::name(it)
}

fn select_algo_impl(
    it: starcube::SelectAlgo,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn selected_fields<K>(it: starcube::Selected<K>) {
    let starcube::Selected { ranks, values, origins, report, .. } = it;
    let _: Vec<u64> = ranks;
    let _: Vec<K> = values;
    let _: Vec<usize> = origins;
    let _: starcube::Report = report;
}

fn selected_impl<K>(it: starcube::Selected<K>) -> impl Send
where
    K: Send,
{
    it
}

fn selected_impl_2<K>(it: starcube::Selected<K>) -> impl Sync
where
    K: Sync,
{
    it
}

fn selected_impl_3<K>(it: starcube::Selected<K>) -> impl Unpin
where
    K: Unpin,
{
    it
}

fn selected_impl_4<K>(it: starcube::Selected<K>) -> impl std::panic::UnwindSafe
where
    K: std::panic::UnwindSafe,
{
    it
}

fn selected_impl_5<K>(it: starcube::Selected<K>) -> impl std::panic::RefUnwindSafe
where
    K: std::panic::RefUnwindSafe,
{
    it
}

fn selected_impl_6<K: Clone>(it: starcube::Selected<K>) -> impl Clone {
    it
}

fn selected_impl_7<K: std::fmt::Debug>(it: starcube::Selected<K>) -> impl std::fmt::Debug {
    it
}

fn selected_impl_8<K: PartialEq>(it: starcube::Selected<K>) -> impl PartialEq {
    it
}

fn selected_impl_9<K: Eq>(it: starcube::Selected<K>) -> impl Eq {
    it
}

fn sort_fields(it: starcube::Sort) {
    let starcube::Sort { .. } = it;
}

fn sort_new() -> starcube::Sort {
    <starcube::Sort>::new()
}

fn sort_algo(it: starcube::Sort, algo: impl Into<Option<starcube::SortAlgo>>) -> starcube::Sort {
    <starcube::Sort>::algo(it, algo)
}

fn sort_scan(it: starcube::Sort, scan: impl Into<Option<starcube::Scan>>) -> starcube::Sort {
    <starcube::Sort>::scan(it, scan)
}

fn sort_check(it: &starcube::Sort, sim: &starcube::Simulator, keys: usize) -> starcube::Result {
    <starcube::Sort>::check(it, sim, keys)
}

fn sort_run<K: starcube::Key>(
    it: &starcube::Sort,
    sim: &starcube::Simulator,
    keys: &[K],
) -> starcube::Result<starcube::Sorted> {
    <starcube::Sort>::run::<K>(it, sim, keys)
}

fn sort_impl(
    it: starcube::Sort,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default {
    it
}

fn sort_algo_variants(it: starcube::SortAlgo) {
    match it {
        starcube::SortAlgo::MergeSplit => {
            let _: starcube::SortAlgo = starcube::SortAlgo::MergeSplit;
        }
        starcube::SortAlgo::Shear => {
            let _: starcube::SortAlgo = starcube::SortAlgo::Shear;
        }
        starcube::SortAlgo::Selection => {
            let _: starcube::SortAlgo = starcube::SortAlgo::Selection;
        }
        starcube::SortAlgo::Quick => {
            let _: starcube::SortAlgo = starcube::SortAlgo::Quick;
        }
        _ => {}
    }
}

fn sort_algo_all() -> &'static [starcube::SortAlgo] {
    const { <starcube::SortAlgo>::ALL }
}

fn sort_algo_name(it: starcube::SortAlgo) -> &'static str {
    <starcube::SortAlgo>::name(it)
}

fn sort_algo_impl(
    it: starcube::SortAlgo,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn sorted_fields(it: starcube::Sorted) {
    let starcube::Sorted { order, report, .. } = it;
    let _: Vec<usize> = order;
    let _: starcube::Report = report;
}

fn sorted_impl(
    it: starcube::Sorted,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn top_fields<K>(it: starcube::Top<K>) {
    let starcube::Top { winners, comparisons, published, report, .. } = it;
    let _: Vec<starcube::Winner<K>> = winners;
    let _: u64 = comparisons;
    let _: Option<starcube::grid::top::Published> = published;
    let _: starcube::Report = report;
}

fn top_impl<K>(it: starcube::Top<K>) -> impl Send
where
    K: Send,
{
    it
}

fn top_impl_2<K>(it: starcube::Top<K>) -> impl Sync
where
    K: Sync,
{
    it
}

fn top_impl_3<K>(it: starcube::Top<K>) -> impl Unpin
where
    K: Unpin,
{
    it
}

fn top_impl_4<K>(it: starcube::Top<K>) -> impl std::panic::UnwindSafe
where
    K: std::panic::UnwindSafe,
{
    it
}

fn top_impl_5<K>(it: starcube::Top<K>) -> impl std::panic::RefUnwindSafe
where
    K: std::panic::RefUnwindSafe,
{
    it
}

fn top_impl_6<K: Clone>(it: starcube::Top<K>) -> impl Clone {
    it
}

fn top_impl_7<K: std::fmt::Debug>(it: starcube::Top<K>) -> impl std::fmt::Debug {
    it
}

fn top_impl_8<K: PartialEq>(it: starcube::Top<K>) -> impl PartialEq {
    it
}

fn top_impl_9<K: Eq>(it: starcube::Top<K>) -> impl Eq {
    it
}

fn top_k_fields(it: starcube::TopK) {
    let starcube::TopK { .. } = it;
}

fn top_k_largest(k: usize) -> starcube::TopK {
    <starcube::TopK>::largest(k)
}

fn top_k_smallest(k: usize) -> starcube::TopK {
    <starcube::TopK>::smallest(k)
}

fn top_k_algo(it: starcube::TopK, algo: impl Into<Option<starcube::TopKAlgo>>) -> starcube::TopK {
    <starcube::TopK>::algo(it, algo)
}

fn top_k_check(it: &starcube::TopK, sim: &starcube::Simulator, keys: usize) -> starcube::Result {
    <starcube::TopK>::check(it, sim, keys)
}

fn top_k_run<K: starcube::Key>(
    it: &starcube::TopK,
    sim: &starcube::Simulator,
    keys: &[K],
) -> starcube::Result<starcube::Top<K>> {
    <starcube::TopK>::run::<K>(it, sim, keys)
}

fn top_k_verify<K: starcube::Key>(
    it: &starcube::TopK,
    sim: &starcube::Simulator,
    keys: &[K],
) -> starcube::Result<starcube::Top<K>> {
    <starcube::TopK>::verify::<K>(it, sim, keys)
}

fn top_k_impl(
    it: starcube::TopK,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug
{
    it
}

fn top_kalgo_variants(it: starcube::TopKAlgo) {
    match it {
        starcube::TopKAlgo::Exchange => {
            let _: starcube::TopKAlgo = starcube::TopKAlgo::Exchange;
        }
        starcube::TopKAlgo::Bitonic => {
            let _: starcube::TopKAlgo = starcube::TopKAlgo::Bitonic;
        }
        starcube::TopKAlgo::Flood => {
            let _: starcube::TopKAlgo = starcube::TopKAlgo::Flood;
        }
        starcube::TopKAlgo::Tree => {
            let _: starcube::TopKAlgo = starcube::TopKAlgo::Tree;
        }
        starcube::TopKAlgo::ExchangeAsPrinted => {
            let _: starcube::TopKAlgo = starcube::TopKAlgo::ExchangeAsPrinted;
        }
        _ => {}
    }
}

fn top_kalgo_all() -> &'static [starcube::TopKAlgo] {
    const { <starcube::TopKAlgo>::ALL }
}

fn top_kalgo_name(it: starcube::TopKAlgo) -> &'static str {
    <starcube::TopKAlgo>::name(it)
}

fn top_kalgo_impl(
    it: starcube::TopKAlgo,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn winner_fields<K>(it: starcube::Winner<K>) {
    let starcube::Winner { value, origin, node, .. } = it;
    let _: K = value;
    let _: usize = origin;
    let _: starcube::Node = node;
}

fn winner_impl<K>(it: starcube::Winner<K>) -> impl Send
where
    K: Send,
{
    it
}

fn winner_impl_2<K>(it: starcube::Winner<K>) -> impl Sync
where
    K: Sync,
{
    it
}

fn winner_impl_3<K>(it: starcube::Winner<K>) -> impl Unpin
where
    K: Unpin,
{
    it
}

fn winner_impl_4<K>(it: starcube::Winner<K>) -> impl std::panic::UnwindSafe
where
    K: std::panic::UnwindSafe,
{
    it
}

fn winner_impl_5<K>(it: starcube::Winner<K>) -> impl std::panic::RefUnwindSafe
where
    K: std::panic::RefUnwindSafe,
{
    it
}

fn winner_impl_6<K: Clone>(it: starcube::Winner<K>) -> impl Clone {
    it
}

fn winner_impl_7<K: Copy>(it: starcube::Winner<K>) -> impl Copy {
    it
}

fn winner_impl_8<K: std::fmt::Debug>(it: starcube::Winner<K>) -> impl std::fmt::Debug {
    it
}

fn winner_impl_9<K: PartialEq>(it: starcube::Winner<K>) -> impl PartialEq {
    it
}

fn winner_impl_10<K: Eq>(it: starcube::Winner<K>) -> impl Eq {
    it
}

fn key_ordinal<It: starcube::Key>() -> Option<fn(&It) -> u64> {
    const { <It as starcube::Key>::ORDINAL }
}

fn key_number<It: starcube::Key>(it: &It) -> Option<starcube::Number> {
    <It as starcube::Key>::number(it)
}

fn key_supertraits(it: impl starcube::Key) -> impl starcube::Packet + PartialOrd {
    it
}

impl starcube::Key for Least {}

impl starcube::Key for Most {
    const ORDINAL: Option<fn(&Self) -> u64> = unreachable!();
    fn number(self: &Self) -> Option<starcube::Number> {
        unreachable!()
    }
}

fn key_impl(it: u8) -> impl starcube::Key {
    it
}

fn key_impl_2(it: u16) -> impl starcube::Key {
    it
}

fn key_impl_3(it: u32) -> impl starcube::Key {
    it
}

fn key_impl_4(it: u64) -> impl starcube::Key {
    it
}

fn key_impl_5(it: usize) -> impl starcube::Key {
    it
}

fn key_impl_6(it: i8) -> impl starcube::Key {
    it
}

fn key_impl_7(it: i16) -> impl starcube::Key {
    it
}

fn key_impl_8(it: i32) -> impl starcube::Key {
    it
}

fn key_impl_9(it: i64) -> impl starcube::Key {
    it
}

fn key_impl_10(it: isize) -> impl starcube::Key {
    it
}

fn key_impl_11(it: f32) -> impl starcube::Key {
    it
}

fn key_impl_12(it: f64) -> impl starcube::Key {
    it
}

fn key_impl_13(it: i128) -> impl starcube::Key {
    it
}

fn key_impl_14<K: starcube::Key>(it: std::cmp::Reverse<K>) -> impl starcube::Key {
    it
}

fn key_impl_15(it: u128) -> impl starcube::Key {
    it
}

fn key_impl_16(it: bool) -> impl starcube::Key {
    it
}

fn key_impl_17(it: char) -> impl starcube::Key {
    it
}

fn key_impl_18<K: starcube::Key, const N: usize>(it: [K; N]) -> impl starcube::Key {
    it
}

fn key_impl_19<A: starcube::Key, B: starcube::Key>(it: (A, B)) -> impl starcube::Key {
    it
}

fn key_impl_20<A: starcube::Key, B: starcube::Key, C: starcube::Key>(it: (A, B, C)) -> impl starcube::Key {
    it
}

fn placed_fields(it: starcube::Placed) {
    let starcube::Placed { embedding, cost, rank_order_cost, lower_bound, .. } = it;
    let _: starcube::Embedding = embedding;
    let _: u64 = cost;
    let _: u64 = rank_order_cost;
    let _: u64 = lower_bound;
}

fn placed_impl(
    it: starcube::Placed,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug {
    it
}

fn placer_fields(it: starcube::Placer) {
    let starcube::Placer { .. } = it;
}

fn placer_new() -> starcube::Placer {
    <starcube::Placer>::new()
}

fn placer_slots(it: starcube::Placer, slots: u32) -> starcube::Placer {
    <starcube::Placer>::slots(it, slots)
}

fn placer_effort(it: starcube::Placer, effort: f64) -> starcube::Placer {
    <starcube::Placer>::effort(it, effort)
}

fn placer_max_dilation(it: starcube::Placer, hops: impl Into<Option<u32>>) -> starcube::Placer {
    <starcube::Placer>::max_dilation(it, hops)
}

fn placer_run(
    it: &starcube::Placer,
    guest: &starcube::Network,
    sim: &starcube::Simulator,
) -> starcube::Result<starcube::Placed> {
    <starcube::Placer>::run(it, guest, sim)
}

fn placer_impl(
    it: starcube::Placer,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default {
    it
}

fn number_variants(it: starcube::Number) {
    match it {
        starcube::Number::Int(field_0) => {
            let _: i128 = field_0;
            let _: starcube::Number = starcube::Number::Int(field_0);
        }
        starcube::Number::Float(field_0) => {
            let _: f64 = field_0;
            let _: starcube::Number = starcube::Number::Float(field_0);
        }
    }
}

fn number_impl(
    it: starcube::Number,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ std::fmt::Display {
    it
}

fn demand_variants(it: starcube::Demand) {
    match it {
        starcube::Demand::Pattern(field_0) => {
            let _: starcube::Pattern = field_0;
            let _: starcube::Demand = starcube::Demand::Pattern(field_0);
        }
        starcube::Demand::Flows(field_0) => {
            let _: Vec<starcube::Flow> = field_0;
            let _: starcube::Demand = starcube::Demand::Flows(field_0);
        }
        _ => {}
    }
}

fn demand_impl(
    it: starcube::Demand,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq
+ Eq
+ From<starcube::Pattern>
+ FromIterator<(u64, u64)> {
    it
}

fn flow_fields(it: starcube::Flow) {
    let starcube::Flow { from, to, count } = it;
    let _: starcube::Node = from;
    let _: starcube::Node = to;
    let _: u64 = count;
    let _: starcube::Flow = starcube::Flow { from, to, count };
}

fn flow_impl(
    it: starcube::Flow,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq
+ PartialOrd
+ Ord
+ starcube::Packet {
    it
}

fn pattern_variants(it: starcube::Pattern) {
    match it {
        starcube::Pattern::Uniform => {
            let _: starcube::Pattern = starcube::Pattern::Uniform;
        }
        starcube::Pattern::Randperm => {
            let _: starcube::Pattern = starcube::Pattern::Randperm;
        }
        starcube::Pattern::Bitcomp => {
            let _: starcube::Pattern = starcube::Pattern::Bitcomp;
        }
        starcube::Pattern::Bitrev => {
            let _: starcube::Pattern = starcube::Pattern::Bitrev;
        }
        starcube::Pattern::Transpose => {
            let _: starcube::Pattern = starcube::Pattern::Transpose;
        }
        starcube::Pattern::Shuffle => {
            let _: starcube::Pattern = starcube::Pattern::Shuffle;
        }
        starcube::Pattern::Tornado => {
            let _: starcube::Pattern = starcube::Pattern::Tornado;
        }
        starcube::Pattern::Neighbor => {
            let _: starcube::Pattern = starcube::Pattern::Neighbor;
        }
        starcube::Pattern::Hotspot(field_0) => {
            let _: Vec<starcube::Node> = field_0;
            let _: starcube::Pattern = starcube::Pattern::Hotspot(field_0);
        }
        starcube::Pattern::Inverse => {
            let _: starcube::Pattern = starcube::Pattern::Inverse;
        }
        starcube::Pattern::AllToAll => {
            let _: starcube::Pattern = starcube::Pattern::AllToAll;
        }
        _ => {}
    }
}

fn pattern_all() -> Vec<starcube::Pattern> {
    <starcube::Pattern>::all()
}

fn pattern_parse(text: &str, net: &starcube::Network) -> starcube::Result<starcube::Pattern> {
    <starcube::Pattern>::parse(text, net)
}

fn pattern_name(it: &starcube::Pattern) -> &'static str {
    <starcube::Pattern>::name(it)
}

fn pattern_impl(
    it: starcube::Pattern,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn point_fields(it: starcube::Point) {
    let starcube::Point {
        rate,
        accepted,
        latency,
        latency_p99,
        mean_hops,
        saturated,
        settled,
        undeliverable,
        delivered,
        cost,
        ..
    } = it;
    let _: f64 = rate;
    let _: f64 = accepted;
    let _: f64 = latency;
    let _: u32 = latency_p99;
    let _: f64 = mean_hops;
    let _: bool = saturated;
    let _: bool = settled;
    let _: u64 = undeliverable;
    let _: u64 = delivered;
    let _: starcube::Cost = cost;
}

fn point_impl(
    it: starcube::Point,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq {
    it
}

fn bounds_fields(it: starcube::Bounds) {
    let starcube::Bounds { dilation, avg_dilation, congestion, .. } = it;
    let _: u64 = dilation;
    let _: f64 = avg_dilation;
    let _: u64 = congestion;
}

fn bounds_impl(
    it: starcube::Bounds,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default
+ PartialEq {
    it
}

fn case_fields<T>(it: starcube::Case<T>) {
    let starcube::Case { faults, outcome, .. } = it;
    let _: starcube::Faults = faults;
    let _: T = outcome;
}

fn case_impl<T>(it: starcube::Case<T>) -> impl Send
where
    T: Send,
{
    it
}

fn case_impl_2<T>(it: starcube::Case<T>) -> impl Sync
where
    T: Sync,
{
    it
}

fn case_impl_3<T>(it: starcube::Case<T>) -> impl Unpin
where
    T: Unpin,
{
    it
}

fn case_impl_4<T>(it: starcube::Case<T>) -> impl std::panic::UnwindSafe
where
    T: std::panic::UnwindSafe,
{
    it
}

fn case_impl_5<T>(it: starcube::Case<T>) -> impl std::panic::RefUnwindSafe
where
    T: std::panic::RefUnwindSafe,
{
    it
}

fn case_impl_6<T: Clone>(it: starcube::Case<T>) -> impl Clone {
    it
}

fn case_impl_7<T: std::fmt::Debug>(it: starcube::Case<T>) -> impl std::fmt::Debug {
    it
}

fn case_impl_8<T: PartialEq>(it: starcube::Case<T>) -> impl PartialEq {
    it
}

fn case_impl_9<T: Eq>(it: starcube::Case<T>) -> impl Eq {
    it
}

fn census_fields(it: starcube::Census) {
    let starcube::Census { nodes, edges, degrees, components, diameter, mean_distance, layers, .. } = it;
    let _: u64 = nodes;
    let _: u128 = edges;
    let _: (u64, u64) = degrees;
    let _: u64 = components;
    let _: Option<u64> = diameter;
    let _: Option<f64> = mean_distance;
    let _: Option<Vec<u64>> = layers;
}

fn census_impl(
    it: starcube::Census,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq {
    it
}

fn cost_fields(it: starcube::Cost) {
    let starcube::Cost { steps, hops, max_queue, .. } = it;
    let _: u64 = steps;
    let _: u64 = hops;
    let _: u64 = max_queue;
}

fn cost_then(it: starcube::Cost, next: starcube::Cost) -> starcube::Cost {
    <starcube::Cost>::then(it, next)
}

fn cost_impl(
    it: starcube::Cost,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default
+ PartialEq
+ Eq
+ starcube::Packet
+ std::iter::Sum {
    it
}

fn dir_variants(it: starcube::Dir) {
    match it {
        starcube::Dir::Up => {
            let _: starcube::Dir = starcube::Dir::Up;
        }
        starcube::Dir::Down => {
            let _: starcube::Dir = starcube::Dir::Down;
        }
    }
}

fn dir_impl(
    it: starcube::Dir,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn embedding_fields(it: starcube::Embedding) {
    let starcube::Embedding { .. } = it;
}

fn embedding_metrics(
    it: &starcube::Embedding,
    rule: starcube::PathRule,
) -> starcube::Result<starcube::Metrics> {
    <starcube::Embedding>::metrics(it, rule)
}

fn embedding_weighted_hops(it: &starcube::Embedding) -> u64 {
    <starcube::Embedding>::weighted_hops(it)
}

fn embedding_new(
    guest: &starcube::Network,
    host: &starcube::Network,
    map: impl Into<Option<starcube::Map>>,
) -> starcube::Result<starcube::Embedding> {
    <starcube::Embedding>::new(guest, host, map)
}

fn embedding_from_places(
    guest: &starcube::Network,
    host: &starcube::Network,
    places: impl IntoIterator<Item = starcube::Node>,
) -> starcube::Result<starcube::Embedding> {
    <starcube::Embedding>::from_places(guest, host, places)
}

fn embedding_guest<'it>(it: &'it starcube::Embedding) -> &'it starcube::Network {
    <starcube::Embedding>::guest(it)
}

fn embedding_host<'it>(it: &'it starcube::Embedding) -> &'it starcube::Network {
    <starcube::Embedding>::host(it)
}

fn embedding_map(it: &starcube::Embedding) -> Option<starcube::Map> {
    <starcube::Embedding>::map(it)
}

fn embedding_places(it: &starcube::Embedding) -> impl ExactSizeIterator<Item = starcube::Node> {
    <starcube::Embedding>::places(it)
}

fn embedding_load(it: &starcube::Embedding) -> u64 {
    <starcube::Embedding>::load(it)
}

fn embedding_impl(
    it: starcube::Embedding,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug {
    it
}

fn error_variants(it: starcube::Error) {
    match it {
        starcube::Error::Input(field_0) => {
            let _: String = field_0;
            let _: starcube::Error = starcube::Error::Input(field_0);
        }
        starcube::Error::Unsupported(field_0) => {
            let _: String = field_0;
            let _: starcube::Error = starcube::Error::Unsupported(field_0);
        }
        starcube::Error::TooLarge { what, needed, available } => {
            let _: String = what;
            let _: f64 = needed;
            let _: u64 = available;
            let _: starcube::Error = starcube::Error::TooLarge { what, needed, available };
        }
        starcube::Error::Disconnected(field_0) => {
            let _: String = field_0;
            let _: starcube::Error = starcube::Error::Disconnected(field_0);
        }
        starcube::Error::Wrong(field_0) => {
            let _: String = field_0;
            let _: starcube::Error = starcube::Error::Wrong(field_0);
        }
        starcube::Error::Rule(field_0) => {
            let _: String = field_0;
            let _: starcube::Error = starcube::Error::Rule(field_0);
        }
        starcube::Error::Audit(field_0) => {
            let _: String = field_0;
            let _: starcube::Error = starcube::Error::Audit(field_0);
        }
        starcube::Error::Cancelled => {
            let _: starcube::Error = starcube::Error::Cancelled;
        }
        starcube::Error::Trace(field_0) => {
            let _: std::io::Error = field_0;
            let _: starcube::Error = starcube::Error::Trace(field_0);
        }
        _ => {}
    }
}

fn error_is_bad_input(it: &starcube::Error) -> bool {
    <starcube::Error>::is_bad_input(it)
}

fn error_impl(
    it: starcube::Error,
) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display {
    it
}

fn fault_search_fields(it: starcube::FaultSearch) {
    let starcube::FaultSearch { .. } = it;
}

fn fault_search_nodes(size: usize) -> starcube::FaultSearch {
    <starcube::FaultSearch>::nodes(size)
}

fn fault_search_links(size: usize) -> starcube::FaultSearch {
    <starcube::FaultSearch>::links(size)
}

fn fault_search_sample(it: starcube::FaultSearch, sets: impl Into<Option<u64>>) -> starcube::FaultSearch {
    <starcube::FaultSearch>::sample(it, sets)
}

fn fault_search_run(
    it: &starcube::FaultSearch,
    sim: &starcube::Simulator,
    trial: impl Fn(&starcube::Simulator) -> starcube::Result<starcube::Cost> + Sync,
) -> starcube::Result<starcube::Findings> {
    <starcube::FaultSearch>::run(it, sim, trial)
}

fn fault_search_impl(
    it: starcube::FaultSearch,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug
{
    it
}

fn faults_fields(it: starcube::Faults) {
    let starcube::Faults { .. } = it;
}

fn faults_new(
    net: &starcube::Network,
    nodes: impl IntoIterator<Item = starcube::Node>,
    links: impl IntoIterator<Item = (starcube::Node, starcube::Node)>,
) -> starcube::Result<starcube::Faults> {
    <starcube::Faults>::new(net, nodes, links)
}

fn faults_is_empty(it: &starcube::Faults) -> bool {
    <starcube::Faults>::is_empty(it)
}

fn faults_nodes(it: &starcube::Faults) -> impl ExactSizeIterator<Item = starcube::Node> {
    <starcube::Faults>::nodes(it)
}

fn faults_links(it: &starcube::Faults) -> impl ExactSizeIterator<Item = (starcube::Node, starcube::Node)> {
    <starcube::Faults>::links(it)
}

fn faults_has_node(it: &starcube::Faults, node: starcube::Node) -> bool {
    <starcube::Faults>::has_node(it, node)
}

fn faults_blocks(it: &starcube::Faults, a: starcube::Node, b: starcube::Node) -> bool {
    <starcube::Faults>::blocks(it, a, b)
}

fn faults_impl(
    it: starcube::Faults,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ Default
+ PartialEq
+ Eq {
    it
}

fn field_fields<'a, T>(it: starcube::Field<'a, T>) {
    let starcube::Field { .. } = it;
}

fn field_width<'a, T>(it: &starcube::Field<'a, T>) -> usize {
    <starcube::Field<'a, T>>::width(it)
}

fn field_impl<'a, T>(it: starcube::Field<'a, T>) -> impl Send
where
    T: Send,
{
    it
}

fn field_impl_2<'a, T>(it: starcube::Field<'a, T>) -> impl Sync
where
    T: Sync,
{
    it
}

fn field_impl_3<'a, T>(it: starcube::Field<'a, T>) -> impl Unpin
where
    T: Unpin,
{
    it
}

fn field_impl_4<'a, T>(it: starcube::Field<'a, T>) -> impl std::panic::RefUnwindSafe
where
    T: std::panic::RefUnwindSafe,
{
    it
}

fn findings_fields(it: starcube::Findings) {
    let starcube::Findings { passed, failed, cut, worst, failure, .. } = it;
    let _: u64 = passed;
    let _: u64 = failed;
    let _: u64 = cut;
    let _: Option<starcube::Case<starcube::Cost>> = worst;
    let _: Option<starcube::Case<String>> = failure;
}

fn findings_impl(
    it: starcube::Findings,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ Default
+ PartialEq
+ Eq {
    it
}

fn finished_fields<S>(it: starcube::Finished<S>) {
    let starcube::Finished { states, ledger, work, .. } = it;
    let _: Vec<Option<S>> = states;
    let _: starcube::Ledger = ledger;
    let _: u64 = work;
}

fn finished_impl<S>(it: starcube::Finished<S>) -> impl Send
where
    S: Send,
{
    it
}

fn finished_impl_2<S>(it: starcube::Finished<S>) -> impl Sync
where
    S: Sync,
{
    it
}

fn finished_impl_3<S>(it: starcube::Finished<S>) -> impl Unpin
where
    S: Unpin,
{
    it
}

fn finished_impl_4<S>(it: starcube::Finished<S>) -> impl std::panic::UnwindSafe
where
    S: std::panic::UnwindSafe,
{
    it
}

fn finished_impl_5<S>(it: starcube::Finished<S>) -> impl std::panic::RefUnwindSafe
where
    S: std::panic::RefUnwindSafe,
{
    it
}

fn finished_impl_6<S: Clone>(it: starcube::Finished<S>) -> impl Clone {
    it
}

fn finished_impl_7<S: std::fmt::Debug>(it: starcube::Finished<S>) -> impl std::fmt::Debug {
    it
}

fn label_fields(it: starcube::Label) {
    let starcube::Label { .. } = it;
}

fn label_max() -> usize {
    const { <starcube::Label>::MAX }
}

fn label_new(n: usize, node: starcube::Node) -> Option<starcube::Label> {
    <starcube::Label>::new(n, node)
}

fn label_node(it: &starcube::Label) -> starcube::Node {
    <starcube::Label>::node(it)
}

fn label_chain_path(it: &starcube::Label, k: usize, dir: starcube::Dir) -> Option<Vec<starcube::Label>> {
    <starcube::Label>::chain_path(it, k, dir)
}

fn label_impl(
    it: starcube::Label,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ PartialEq
+ Eq
+ std::hash::Hash
+ std::str::FromStr<Err = starcube::Error>
+ std::fmt::Display
+ std::fmt::Debug {
    it
}

fn ledger_fields(it: starcube::Ledger) {
    let starcube::Ledger { .. } = it;
}

fn ledger_phases<'it>(it: &'it starcube::Ledger) -> &'it [starcube::Phase] {
    <starcube::Ledger>::phases(it)
}

fn ledger_total(it: &starcube::Ledger) -> starcube::Cost {
    <starcube::Ledger>::total(it)
}

fn ledger_impl(
    it: starcube::Ledger,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ Default
+ PartialEq
+ Eq {
    it
}

fn link_load_fields(it: starcube::LinkLoad) {
    let starcube::LinkLoad { from, to, packets, .. } = it;
    let _: starcube::Node = from;
    let _: starcube::Node = to;
    let _: u64 = packets;
}

fn link_load_impl(
    it: starcube::LinkLoad,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn link_loads_fields(it: starcube::LinkLoads) {
    let starcube::LinkLoads { .. } = it;
}

fn link_loads_iter(it: &starcube::LinkLoads) -> impl Iterator<Item = starcube::LinkLoad> {
    <starcube::LinkLoads>::iter(it)
}

fn link_loads_busiest(it: &starcube::LinkLoads, count: usize) -> Vec<starcube::LinkLoad> {
    <starcube::LinkLoads>::busiest(it, count)
}

fn link_loads_impl(
    it: starcube::LinkLoads,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug {
    it
}

fn machine_fields<'a>(it: starcube::Machine<'a>) {
    let starcube::Machine { .. } = it;
}

fn machine_each_block<'own, T: Send>(
    it: &mut starcube::Machine<'own>,
    x: &mut starcube::Field<'_, T>,
    axes: usize,
    body: impl Fn(&mut starcube::Machine<'_>, &mut starcube::Field<'_, T>, usize) -> starcube::Result + Sync,
) -> starcube::Result {
    <starcube::Machine<'own>>::each_block::<T>(it, x, axes, body)
}

fn machine_compare_exchange<'own, T: starcube::Packet + Ord>(
    it: &mut starcube::Machine<'own>,
    x: &mut starcube::Field<'_, T>,
    passes: &[starcube::Pass],
) -> starcube::Result {
    <starcube::Machine<'own>>::compare_exchange::<T>(it, x, passes)
}

fn machine_copy_along<'own, T: starcube::Packet>(
    it: &mut starcube::Machine<'own>,
    x: &mut starcube::Field<'_, T>,
    axis: usize,
) -> starcube::Result {
    <starcube::Machine<'own>>::copy_along::<T>(it, x, axis)
}

fn machine_exchange<'own, P: starcube::Packet, U: Send>(
    it: &mut starcube::Machine<'own>,
    axes: std::ops::Range<usize>,
    x: &starcube::Field<'_, P>,
    into: &mut starcube::Field<'_, U>,
    send: impl for<'c> Fn(usize, (usize, starcube::Dir), &'c [P]) -> &'c [P] + Sync,
    receive: impl Fn(&mut [U], (usize, starcube::Dir), &[P]) + Sync,
) -> starcube::Result {
    <starcube::Machine<'own>>::exchange::<P, U>(it, axes, x, into, send, receive)
}

fn machine_route<'own, T: Sync, P: starcube::Packet, U>(
    it: &mut starcube::Machine<'own>,
    routing: starcube::Routing,
    x: &starcube::Field<'_, T>,
    into: &mut starcube::Field<'_, U>,
    send: impl Fn(usize, &T) -> Option<(usize, P)> + Sync,
    receive: impl Fn(&mut U, P),
) -> starcube::Result {
    <starcube::Machine<'own>>::route::<T, P, U>(it, routing, x, into, send, receive)
}

fn machine_scan<'own, T: starcube::Packet + PartialEq>(
    it: &mut starcube::Machine<'own>,
    scan: starcube::Scan,
    x: &mut starcube::Field<'_, T>,
    lanes: usize,
    identity: T,
    combine: impl Fn(T, T) -> T + Sync,
) -> starcube::Result<Vec<T>> {
    <starcube::Machine<'own>>::scan::<T>(it, scan, x, lanes, identity, combine)
}

fn machine_broadcast_forwards<'own, T: Sync, P: starcube::Packet + PartialEq, U: Send>(
    it: &mut starcube::Machine<'own>,
    scan: starcube::Scan,
    x: &starcube::Field<'_, T>,
    lanes: usize,
    into: &mut starcube::Field<'_, U>,
    offer: impl for<'c> Fn(&'c [T]) -> Option<&'c [P]> + Sync,
    receive: impl Fn(&mut [U], &[P], &[P]) + Sync,
) -> starcube::Result {
    <starcube::Machine<'own>>::broadcast_forwards::<T, P, U>(it, scan, x, lanes, into, offer, receive)
}

fn machine_count<'own, T: Sync>(
    it: &mut starcube::Machine<'own>,
    scan: starcube::Scan,
    x: &starcube::Field<'_, T>,
    lanes: usize,
    lane: impl Fn(&T) -> Option<usize> + Sync,
) -> starcube::Result<Vec<u64>> {
    <starcube::Machine<'own>>::count::<T>(it, scan, x, lanes, lane)
}

fn machine_number<'own, T: Send + Sync>(
    it: &mut starcube::Machine<'own>,
    scan: starcube::Scan,
    x: &mut starcube::Field<'_, T>,
    lanes: usize,
    lane: impl Fn(&T) -> Option<usize> + Sync,
    assign: impl Fn(&mut T, u64) + Sync,
) -> starcube::Result<Vec<u64>> {
    <starcube::Machine<'own>>::number::<T>(it, scan, x, lanes, lane, assign)
}

fn machine_broadcast<'own, T: Sync, P: starcube::Packet + PartialEq>(
    it: &mut starcube::Machine<'own>,
    scan: starcube::Scan,
    x: &starcube::Field<'_, T>,
    lanes: usize,
    offer: impl Fn(usize, &T) -> Option<(usize, P)> + Sync,
) -> starcube::Result<Vec<P>> {
    <starcube::Machine<'own>>::broadcast::<T, P>(it, scan, x, lanes, offer)
}

fn machine_view<'a>(it: &starcube::Machine<'a>) -> &'a starcube::View {
    <starcube::Machine<'a>>::view(it)
}

fn machine_axes<'a>(it: &starcube::Machine<'a>) -> usize {
    <starcube::Machine<'a>>::axes(it)
}

fn machine_nodes<'a>(it: &starcube::Machine<'a>) -> usize {
    <starcube::Machine<'a>>::nodes(it)
}

fn machine_faults<'a>(it: &starcube::Machine<'a>) -> Vec<usize> {
    <starcube::Machine<'a>>::faults(it)
}

fn machine_phase<'a>(it: &mut starcube::Machine<'a>, name: &'static str) {
    <starcube::Machine<'a>>::phase(it, name)
}

fn machine_random<'a>(it: &mut starcube::Machine<'a>) -> starcube::Random {
    <starcube::Machine<'a>>::random(it)
}

fn machine_field<'a, T: Clone + Send + Sync>(
    it: &starcube::Machine<'a>,
    width: usize,
    value: T,
) -> starcube::Field<'static, T> {
    <starcube::Machine<'a>>::field::<T>(it, width, value)
}

fn machine_map<'a, T: Sync, U: Send>(
    it: &starcube::Machine<'a>,
    x: &starcube::Field<'_, T>,
    f: impl Fn(usize, &T) -> U + Sync,
) -> starcube::Field<'static, U> {
    <starcube::Machine<'a>>::map::<T, U>(it, x, f)
}

fn machine_update<'a, T: Send>(
    it: &starcube::Machine<'a>,
    x: &mut starcube::Field<'_, T>,
    f: impl Fn(usize, &mut T) + Sync,
) {
    <starcube::Machine<'a>>::update::<T>(it, x, f)
}

fn machine_local<'a, T: Send>(
    it: &starcube::Machine<'a>,
    x: &mut starcube::Field<'_, T>,
    f: impl Fn(usize, &mut [T]) + Sync,
) {
    <starcube::Machine<'a>>::local::<T>(it, x, f)
}

fn machine_local_with<'a, T: Send, U: Sync>(
    it: &starcube::Machine<'a>,
    x: &mut starcube::Field<'_, T>,
    other: &starcube::Field<'_, U>,
    f: impl Fn(&mut [T], &[U]) + Sync,
) {
    <starcube::Machine<'a>>::local_with::<T, U>(it, x, other, f)
}

fn machine_impl<'a>(it: starcube::Machine<'a>) -> impl Send + Sync + Unpin {
    it
}

fn map_variants(it: starcube::Map) {
    match it {
        starcube::Map::Nonh => {
            let _: starcube::Map = starcube::Map::Nonh;
        }
        starcube::Map::Mnonh => {
            let _: starcube::Map = starcube::Map::Mnonh;
        }
        starcube::Map::Hier => {
            let _: starcube::Map = starcube::Map::Hier;
        }
        starcube::Map::Qhier => {
            let _: starcube::Map = starcube::Map::Qhier;
        }
        starcube::Map::Pivot => {
            let _: starcube::Map = starcube::Map::Pivot;
        }
        starcube::Map::H => {
            let _: starcube::Map = starcube::Map::H;
        }
        starcube::Map::Gray => {
            let _: starcube::Map = starcube::Map::Gray;
        }
        starcube::Map::Identity => {
            let _: starcube::Map = starcube::Map::Identity;
        }
        _ => {}
    }
}

fn map_all() -> &'static [starcube::Map] {
    const { <starcube::Map>::ALL }
}

fn map_name(it: starcube::Map) -> &'static str {
    <starcube::Map>::name(it)
}

fn map_impl(
    it: starcube::Map,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn metrics_fields(it: starcube::Metrics) {
    let starcube::Metrics {
        load,
        expansion,
        dilation,
        dilation_vector,
        avg_dilation,
        weighted_hops,
        congestion,
        congestion_vector,
        avg_congestion,
        links_used,
        dilation_histogram,
        congestion_histogram,
        bounds,
        ..
    } = it;
    let _: u64 = load;
    let _: f64 = expansion;
    let _: u64 = dilation;
    let _: Vec<u64> = dilation_vector;
    let _: f64 = avg_dilation;
    let _: u64 = weighted_hops;
    let _: u64 = congestion;
    let _: Vec<u64> = congestion_vector;
    let _: f64 = avg_congestion;
    let _: u64 = links_used;
    let _: Vec<u64> = dilation_histogram;
    let _: Vec<u64> = congestion_histogram;
    let _: starcube::Bounds = bounds;
}

fn metrics_impl(
    it: starcube::Metrics,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq {
    it
}

fn network_fields(it: starcube::Network) {
    let starcube::Network { .. } = it;
}

fn network_edges(it: &starcube::Network) -> u128 {
    <starcube::Network>::edges(it)
}

fn network_from_edges(
    name: &str,
    nodes: u32,
    edges: impl IntoIterator<Item = (u32, u32, u64)>,
    names: Vec<String>,
) -> starcube::Result<starcube::Network> {
    <starcube::Network>::from_edges(name, nodes, edges, names)
}

fn network_nodes(it: &starcube::Network) -> u64 {
    <starcube::Network>::nodes(it)
}

fn network_neighbors(it: &starcube::Network, node: starcube::Node) -> impl Iterator<Item = starcube::Node> {
    <starcube::Network>::neighbors(it, node)
}

fn network_weighted_neighbors(
    it: &starcube::Network,
    node: starcube::Node,
) -> impl Iterator<Item = (starcube::Node, u64)> {
    <starcube::Network>::weighted_neighbors(it, node)
}

fn network_node(it: &starcube::Network, text: &str) -> starcube::Result<starcube::Node> {
    <starcube::Network>::node(it, text)
}

fn network_link(it: &starcube::Network, text: &str) -> starcube::Result<(starcube::Node, starcube::Node)> {
    <starcube::Network>::link(it, text)
}

fn network_label(it: &starcube::Network, node: starcube::Node) -> starcube::Result<String> {
    <starcube::Network>::label(it, node)
}

fn network_impl(
    it: starcube::Network,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ std::str::FromStr<Err = starcube::Error>
+ Clone
+ std::fmt::Display
+ std::fmt::Debug {
    it
}

fn node_alias(it: starcube::Node) -> u64 {
    it
}

fn packet_words<It: starcube::Packet>() -> usize {
    const { <It as starcube::Packet>::WORDS }
}

fn packet_item<It: starcube::Packet>(it: &It) -> Option<u64> {
    <It as starcube::Packet>::item(it)
}

fn packet_pack<It: starcube::Packet>(it: &It, argument_1: &mut Vec<u64>) {
    <It as starcube::Packet>::pack(it, argument_1)
}

fn packet_unpack<It: starcube::Packet>(argument_0: &mut &[u64]) -> Option<It> {
    <It as starcube::Packet>::unpack(argument_0)
}

fn packet_supertraits(it: impl starcube::Packet) -> impl Copy + Send + Sync + 'static {
    it
}

impl starcube::Packet for Least {}

impl starcube::Packet for Most {
    const WORDS: usize = unreachable!();
    fn item(self: &Self) -> Option<u64> {
        unreachable!()
    }
    fn pack(self: &Self, _: &mut Vec<u64>) {
        unreachable!()
    }
    fn unpack(_: &mut &[u64]) -> Option<Self> {
        unreachable!()
    }
}

fn packet_impl(it: u8) -> impl starcube::Packet {
    it
}

fn packet_impl_2(it: u16) -> impl starcube::Packet {
    it
}

fn packet_impl_3(it: u32) -> impl starcube::Packet {
    it
}

fn packet_impl_4(it: usize) -> impl starcube::Packet {
    it
}

fn packet_impl_5(it: i8) -> impl starcube::Packet {
    it
}

fn packet_impl_6(it: i16) -> impl starcube::Packet {
    it
}

fn packet_impl_7(it: i32) -> impl starcube::Packet {
    it
}

fn packet_impl_8(it: i64) -> impl starcube::Packet {
    it
}

fn packet_impl_9(it: isize) -> impl starcube::Packet {
    it
}

fn packet_impl_10(it: u64) -> impl starcube::Packet {
    it
}

fn packet_impl_11(it: char) -> impl starcube::Packet {
    it
}

fn packet_impl_12(it: bool) -> impl starcube::Packet {
    it
}

fn packet_impl_13(it: f32) -> impl starcube::Packet {
    it
}

fn packet_impl_14(it: f64) -> impl starcube::Packet {
    it
}

fn packet_impl_15(it: u128) -> impl starcube::Packet {
    it
}

fn packet_impl_16(it: i128) -> impl starcube::Packet {
    it
}

fn packet_impl_17(it: ()) -> impl starcube::Packet {
    it
}

fn packet_impl_18<A: starcube::Packet, B: starcube::Packet>(it: (A, B)) -> impl starcube::Packet {
    it
}

fn packet_impl_19<A: starcube::Packet, B: starcube::Packet, C: starcube::Packet>(
    it: (A, B, C),
) -> impl starcube::Packet {
    it
}

fn packet_impl_20<A: starcube::Packet, B: starcube::Packet, C: starcube::Packet, D: starcube::Packet>(
    it: (A, B, C, D),
) -> impl starcube::Packet {
    it
}

fn packet_impl_21<T: starcube::Packet, const N: usize>(it: [T; N]) -> impl starcube::Packet {
    it
}

fn packet_impl_22<T: starcube::Packet>(it: Option<T>) -> impl starcube::Packet {
    it
}

fn packet_impl_23<T: starcube::Packet>(it: std::cmp::Reverse<T>) -> impl starcube::Packet {
    it
}

fn pass_fields(it: starcube::Pass) {
    let starcube::Pass { .. } = it;
}

fn pass_new(axis: usize, rounds: std::ops::Range<usize>, flips: u64) -> starcube::Pass {
    <starcube::Pass>::new(axis, rounds, flips)
}

fn pass_impl(
    it: starcube::Pass,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn path_rule_variants(it: starcube::PathRule) {
    match it {
        starcube::PathRule::Can => {
            let _: starcube::PathRule = starcube::PathRule::Can;
        }
        starcube::PathRule::Rcan => {
            let _: starcube::PathRule = starcube::PathRule::Rcan;
        }
        starcube::PathRule::Ecan => {
            let _: starcube::PathRule = starcube::PathRule::Ecan;
        }
        starcube::PathRule::Ocan => {
            let _: starcube::PathRule = starcube::PathRule::Ocan;
        }
        starcube::PathRule::Balanced => {
            let _: starcube::PathRule = starcube::PathRule::Balanced;
        }
        _ => {}
    }
}

fn path_rule_all() -> &'static [starcube::PathRule] {
    const { <starcube::PathRule>::ALL }
}

fn path_rule_name(it: starcube::PathRule) -> &'static str {
    <starcube::PathRule>::name(it)
}

fn path_rule_impl(
    it: starcube::PathRule,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default
+ PartialEq
+ Eq {
    it
}

fn phase_fields(it: starcube::Phase) {
    let starcube::Phase { name, cost, .. } = it;
    let _: &'static str = name;
    let _: starcube::Cost = cost;
}

fn phase_impl(
    it: starcube::Phase,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn ports_variants(it: starcube::Ports) {
    match it {
        starcube::Ports::All => {
            let _: starcube::Ports = starcube::Ports::All;
        }
        starcube::Ports::Single => {
            let _: starcube::Ports = starcube::Ports::Single;
        }
        _ => {}
    }
}

fn ports_name(it: starcube::Ports) -> &'static str {
    <starcube::Ports>::name(it)
}

fn ports_impl(
    it: starcube::Ports,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ Default
+ PartialEq
+ Eq {
    it
}

fn program_start<It: starcube::Program>(it: &It, node: starcube::Node) -> It::State {
    <It as starcube::Program>::start(it, node)
}

fn program_step<It: starcube::Program>(
    it: &It,
    state: &mut It::State,
    turn: &mut starcube::Turn<'_, It::Message>,
) {
    <It as starcube::Program>::step(it, state, turn)
}

fn program_step_limit<It: starcube::Program>(it: &It, nodes: u64) -> u64 {
    <It as starcube::Program>::step_limit(it, nodes)
}

fn program_supertraits(it: impl starcube::Program) -> impl Sync {
    it
}

fn program_object(_: &dyn starcube::Program<State = u64, Message = u64>) {}

impl starcube::Program for Least {
    type State = u64;
    type Message = u64;
    fn start(self: &Self, _: starcube::Node) -> Self::State {
        unreachable!()
    }
    fn step(self: &Self, _: &mut Self::State, _: &mut starcube::Turn<'_, Self::Message>) {
        unreachable!()
    }
}

impl starcube::Program for Most {
    type State = u64;
    type Message = u64;
    fn start(self: &Self, _: starcube::Node) -> Self::State {
        unreachable!()
    }
    fn step(self: &Self, _: &mut Self::State, _: &mut starcube::Turn<'_, Self::Message>) {
        unreachable!()
    }
    fn step_limit(self: &Self, _: u64) -> u64 {
        unreachable!()
    }
}

fn progress_fields(it: starcube::Progress) {
    let starcube::Progress { .. } = it;
}

fn progress_fraction(it: &starcube::Progress) -> Option<f64> {
    <starcube::Progress>::fraction(it)
}

fn progress_cancel(it: &starcube::Progress) {
    <starcube::Progress>::cancel(it)
}

fn progress_check(it: &starcube::Progress) -> starcube::Result {
    <starcube::Progress>::check(it)
}

fn progress_impl(
    it: starcube::Progress,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + Default
{
    it
}

fn random_fields(it: starcube::Random) {
    let starcube::Random { .. } = it;
}

fn random_new(seed: u64) -> starcube::Random {
    <starcube::Random>::new(seed)
}

fn random_fork(it: starcube::Random, label: u64) -> starcube::Random {
    <starcube::Random>::fork(it, label)
}

fn random_word(it: starcube::Random, counter: u64) -> u64 {
    <starcube::Random>::word(it, counter)
}

fn random_below(it: starcube::Random, counter: u64, bound: u64) -> u64 {
    <starcube::Random>::below(it, counter, bound)
}

fn random_permute(it: starcube::Random, index: u64, len: u64) -> u64 {
    <starcube::Random>::permute(it, index, len)
}

fn random_chance(it: starcube::Random, counter: u64, probability: f64) -> bool {
    <starcube::Random>::chance(it, counter, probability)
}

fn random_impl(
    it: starcube::Random,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn result_alias<T>(it: starcube::Result<T>) -> std::result::Result<T, starcube::Error> {
    it
}

fn routing_variants(it: starcube::Routing) {
    match it {
        starcube::Routing::Greedy => {
            let _: starcube::Routing = starcube::Routing::Greedy;
        }
        starcube::Routing::Valiant => {
            let _: starcube::Routing = starcube::Routing::Valiant;
        }
        starcube::Routing::Lines => {
            let _: starcube::Routing = starcube::Routing::Lines;
        }
        starcube::Routing::Lockstep => {
            let _: starcube::Routing = starcube::Routing::Lockstep;
        }
        starcube::Routing::LockstepDown => {
            let _: starcube::Routing = starcube::Routing::LockstepDown;
        }
        _ => {}
    }
}

fn routing_impl(
    it: starcube::Routing,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn scan_variants(it: starcube::Scan) {
    match it {
        starcube::Scan::Chain => {
            let _: starcube::Scan = starcube::Scan::Chain;
        }
        starcube::Scan::Symbol => {
            let _: starcube::Scan = starcube::Scan::Symbol;
        }
        starcube::Scan::Sweep => {
            let _: starcube::Scan = starcube::Scan::Sweep;
        }
        starcube::Scan::Log => {
            let _: starcube::Scan = starcube::Scan::Log;
        }
        _ => {}
    }
}

fn scan_all() -> &'static [starcube::Scan] {
    const { <starcube::Scan>::ALL }
}

fn scan_name(it: starcube::Scan) -> &'static str {
    <starcube::Scan>::name(it)
}

fn scan_impl(
    it: starcube::Scan,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

fn simulator_fields(it: starcube::Simulator) {
    let starcube::Simulator { .. } = it;
}

fn simulator_census(it: &starcube::Simulator, layers: bool) -> starcube::Result<starcube::Census> {
    <starcube::Simulator>::census(it, layers)
}

fn simulator_path(
    it: &starcube::Simulator,
    from: starcube::Node,
    to: starcube::Node,
) -> starcube::Result<Option<Vec<starcube::Node>>> {
    <starcube::Simulator>::path(it, from, to)
}

fn simulator_run_program<P: starcube::Program>(
    it: &starcube::Simulator,
    program: &P,
) -> starcube::Result<starcube::Finished<P::State>> {
    <starcube::Simulator>::run_program::<P>(it, program)
}

fn simulator_share(it: &starcube::Simulator) -> std::ops::Range<starcube::Node> {
    <starcube::Simulator>::share(it)
}

fn simulator_fetch<T: starcube::Packet>(
    it: &starcube::Simulator,
    part: &[T],
    places: &[usize],
) -> starcube::Result<Vec<T>> {
    <starcube::Simulator>::fetch::<T>(it, part, places)
}

fn simulator_with_via(
    it: starcube::Simulator,
    embedding: starcube::Embedding,
    rule: starcube::PathRule,
) -> starcube::Result<starcube::Simulator> {
    <starcube::Simulator>::with_via(it, embedding, rule)
}

fn simulator_via<'it>(
    it: &'it starcube::Simulator,
) -> Option<(&'it starcube::Embedding, starcube::PathRule)> {
    <starcube::Simulator>::via(it)
}

fn simulator_view(it: &starcube::Simulator) -> starcube::Result<starcube::View> {
    <starcube::Simulator>::view(it)
}

fn simulator_run<T, R>(
    it: &starcube::Simulator,
    cells: &mut [T],
    algorithm: impl FnOnce(&mut starcube::Machine<'_>, &mut starcube::Field<'_, T>) -> starcube::Result<R>,
) -> starcube::Result<(R, starcube::Ledger)> {
    <starcube::Simulator>::run::<T, R>(it, cells, algorithm)
}

fn simulator_new(net: starcube::Network) -> starcube::Simulator {
    <starcube::Simulator>::new(net)
}

fn simulator_with_ports(it: starcube::Simulator, ports: starcube::Ports) -> starcube::Simulator {
    <starcube::Simulator>::with_ports(it, ports)
}

fn simulator_with_seed(it: starcube::Simulator, seed: u64) -> starcube::Simulator {
    <starcube::Simulator>::with_seed(it, seed)
}

fn simulator_with_faults(it: starcube::Simulator, faults: starcube::Faults) -> starcube::Simulator {
    <starcube::Simulator>::with_faults(it, faults)
}

fn simulator_with_fault_rates(
    it: starcube::Simulator,
    nodes: f64,
    links: f64,
) -> starcube::Result<starcube::Simulator> {
    <starcube::Simulator>::with_fault_rates(it, nodes, links)
}

fn simulator_with_audit(it: starcube::Simulator) -> starcube::Simulator {
    <starcube::Simulator>::with_audit(it)
}

fn simulator_with_trace(
    it: starcube::Simulator,
    trace: std::sync::Arc<dyn starcube::trace::Trace>,
) -> starcube::Simulator {
    <starcube::Simulator>::with_trace(it, trace)
}

fn simulator_with_memory_limit(it: starcube::Simulator, bytes: u64) -> starcube::Simulator {
    <starcube::Simulator>::with_memory_limit(it, bytes)
}

fn simulator_with_progress(
    it: starcube::Simulator,
    progress: std::sync::Arc<starcube::Progress>,
) -> starcube::Simulator {
    <starcube::Simulator>::with_progress(it, progress)
}

fn simulator_without_audit(it: starcube::Simulator) -> starcube::Simulator {
    <starcube::Simulator>::without_audit(it)
}

fn simulator_network<'it>(it: &'it starcube::Simulator) -> &'it starcube::Network {
    <starcube::Simulator>::network(it)
}

fn simulator_ports(it: &starcube::Simulator) -> starcube::Ports {
    <starcube::Simulator>::ports(it)
}

fn simulator_seed(it: &starcube::Simulator) -> u64 {
    <starcube::Simulator>::seed(it)
}

fn simulator_faults<'it>(it: &'it starcube::Simulator) -> &'it starcube::Faults {
    <starcube::Simulator>::faults(it)
}

fn simulator_live_nodes(it: &starcube::Simulator) -> u64 {
    <starcube::Simulator>::live_nodes(it)
}

fn simulator_random_keys(it: &starcube::Simulator, count: usize) -> Vec<i64> {
    <starcube::Simulator>::random_keys(it, count)
}

fn simulator_is_auditing(it: &starcube::Simulator) -> bool {
    <starcube::Simulator>::is_auditing(it)
}

fn simulator_is_tracing(it: &starcube::Simulator) -> bool {
    <starcube::Simulator>::is_tracing(it)
}

fn simulator_progress<'it>(it: &'it starcube::Simulator) -> &'it starcube::Progress {
    <starcube::Simulator>::progress(it)
}

fn simulator_with_grid(it: &starcube::Simulator) -> starcube::Result<starcube::Simulator> {
    <starcube::Simulator>::with_grid(it)
}

fn simulator_impl(it: starcube::Simulator) -> impl Send + Sync + Unpin + Clone + std::fmt::Debug {
    it
}

fn turn_fields<'a, M>(it: starcube::Turn<'a, M>) {
    let starcube::Turn { .. } = it;
}

fn turn_node<'a, M: Copy>(it: &starcube::Turn<'a, M>) -> starcube::Node {
    <starcube::Turn<'a, M>>::node(it)
}

fn turn_step<'a, M: Copy>(it: &starcube::Turn<'a, M>) -> u64 {
    <starcube::Turn<'a, M>>::step(it)
}

fn turn_neighbors<'a, M: Copy>(it: &starcube::Turn<'a, M>) -> &'a [starcube::Node] {
    <starcube::Turn<'a, M>>::neighbors(it)
}

fn turn_inbox<'a, M: Copy>(it: &starcube::Turn<'a, M>) -> impl Iterator<Item = (usize, M)> + use<'a, M> {
    <starcube::Turn<'a, M>>::inbox(it)
}

fn turn_send<'a, M: Copy>(it: &mut starcube::Turn<'a, M>, link: usize, message: M) {
    <starcube::Turn<'a, M>>::send(it, link, message)
}

fn turn_send_to<'a, M: Copy>(it: &mut starcube::Turn<'a, M>, neighbor: starcube::Node, message: M) {
    <starcube::Turn<'a, M>>::send_to(it, neighbor, message)
}

fn turn_stay_awake<'a, M: Copy>(it: &mut starcube::Turn<'a, M>) {
    <starcube::Turn<'a, M>>::stay_awake(it)
}

fn turn_work<'a, M: Copy>(it: &mut starcube::Turn<'a, M>, amount: u64) {
    <starcube::Turn<'a, M>>::work(it, amount)
}

fn turn_impl<'a, M>(it: starcube::Turn<'a, M>) -> impl Send
where
    M: Sync + Send,
{
    it
}

fn turn_impl_2<'a, M>(it: starcube::Turn<'a, M>) -> impl Sync
where
    M: Sync,
{
    it
}

fn turn_impl_3<'a, M>(it: starcube::Turn<'a, M>) -> impl Unpin {
    it
}

fn view_fields(it: starcube::View) {
    let starcube::View { .. } = it;
}

fn view_radices<'it>(it: &'it starcube::View) -> &'it [usize] {
    <starcube::View>::radices(it)
}

fn view_block_size(it: &starcube::View, axes: usize) -> usize {
    <starcube::View>::block_size(it, axes)
}

fn view_points(it: &starcube::View) -> usize {
    <starcube::View>::points(it)
}

fn view_node(it: &starcube::View, point: usize) -> starcube::Node {
    <starcube::View>::node(it, point)
}

fn view_impl(it: starcube::View) -> impl Send + Sync + Unpin + Clone {
    it
}

fn pack(
    star: &starcube::Network,
    map: impl Into<Option<starcube::Map>>,
) -> starcube::Result<Vec<starcube::Embedding>> {
    starcube::pack(star, map)
}

fn trace_trace_record<It: starcube::trace::Trace>(
    it: &It,
    event: starcube::trace::Event<'_>,
) -> std::io::Result<()> {
    <It as starcube::trace::Trace>::record(it, event)
}

fn trace_trace_supertraits(it: impl starcube::trace::Trace) -> impl Send + Sync {
    it
}

fn trace_trace_object(_: &dyn starcube::trace::Trace) {}

impl starcube::trace::Trace for Least {
    fn record(self: &Self, _: starcube::trace::Event<'_>) -> std::io::Result<()> {
        unreachable!()
    }
}

impl starcube::trace::Trace for Most {
    fn record(self: &Self, _: starcube::trace::Event<'_>) -> std::io::Result<()> {
        unreachable!()
    }
}

fn trace_event_variants<'a>(it: starcube::trace::Event<'a>) {
    match it {
        starcube::trace::Event::Run(field_0, field_1) => {
            let _: starcube::trace::Job<'a> = field_0;
            let _: &'a starcube::Simulator = field_1;
            let _: starcube::trace::Event<'a> = starcube::trace::Event::Run(field_0, field_1);
        }
        starcube::trace::Event::Start(field_0) => {
            let _: starcube::trace::Item = field_0;
            let _: starcube::trace::Event<'a> = starcube::trace::Event::Start(field_0);
        }
        starcube::trace::Event::Hops(field_0) => {
            let _: &'a [starcube::trace::Hop] = field_0;
            let _: starcube::trace::Event<'a> = starcube::trace::Event::Hops(field_0);
        }
        starcube::trace::Event::End(field_0) => {
            let _: starcube::trace::Item = field_0;
            let _: starcube::trace::Event<'a> = starcube::trace::Event::End(field_0);
        }
        starcube::trace::Event::Total(field_0) => {
            let _: starcube::Cost = field_0;
            let _: starcube::trace::Event<'a> = starcube::trace::Event::Total(field_0);
        }
        _ => {}
    }
}

fn trace_event_impl<'a>(
    it: starcube::trace::Event<'a>,
) -> impl Send + Sync + Unpin + Clone + Copy + std::fmt::Debug {
    it
}

fn trace_job_variants<'a>(it: starcube::trace::Job<'a>) {
    match it {
        starcube::trace::Job::Sort => {
            let _: starcube::trace::Job<'a> = starcube::trace::Job::Sort;
        }
        starcube::trace::Job::Select(field_0) => {
            let _: &'a [u64] = field_0;
            let _: starcube::trace::Job<'a> = starcube::trace::Job::Select(field_0);
        }
        starcube::trace::Job::Prefix(field_0) => {
            let _: &'a str = field_0;
            let _: starcube::trace::Job<'a> = starcube::trace::Job::Prefix(field_0);
        }
        starcube::trace::Job::TopK { k, smallest } => {
            let _: usize = k;
            let _: bool = smallest;
            let _: starcube::trace::Job<'a> = starcube::trace::Job::TopK { k, smallest };
        }
        starcube::trace::Job::Route => {
            let _: starcube::trace::Job<'a> = starcube::trace::Job::Route;
        }
        starcube::trace::Job::Program => {
            let _: starcube::trace::Job<'a> = starcube::trace::Job::Program;
        }
        _ => {}
    }
}

fn trace_job_name<'own>(it: &starcube::trace::Job<'own>) -> &'static str {
    <starcube::trace::Job<'own>>::name(it)
}

fn trace_job_impl<'a>(
    it: starcube::trace::Job<'a>,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug
{
    it
}

fn trace_item_fields(it: starcube::trace::Item) {
    let starcube::trace::Item { item, node, value, dest, .. } = it;
    let _: u64 = item;
    let _: starcube::Node = node;
    let _: Option<starcube::Number> = value;
    let _: Option<starcube::Node> = dest;
}

fn trace_item_new(item: u64, node: starcube::Node, value: Option<starcube::Number>) -> starcube::trace::Item {
    <starcube::trace::Item>::new(item, node, value)
}

fn trace_item_packet(item: u64, node: starcube::Node, dest: starcube::Node) -> starcube::trace::Item {
    <starcube::trace::Item>::packet(item, node, dest)
}

fn trace_item_impl(
    it: starcube::trace::Item,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq {
    it
}

fn trace_hop_fields(it: starcube::trace::Hop) {
    let starcube::trace::Hop { step, from, to, item, .. } = it;
    let _: u64 = step;
    let _: starcube::Node = from;
    let _: starcube::Node = to;
    let _: Option<u64> = item;
}

fn trace_hop_impl(
    it: starcube::trace::Hop,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ Copy
+ std::fmt::Debug
+ PartialEq
+ Eq {
    it
}

use starcube::trace::Number as _;

fn via_fields(it: starcube::Via) {
    let starcube::Via { .. } = it;
}

fn via_new(guest: starcube::Network) -> starcube::Via {
    <starcube::Via>::new(guest)
}

fn via_through(embedding: starcube::Embedding) -> starcube::Via {
    <starcube::Via>::through(embedding)
}

fn via_map(it: starcube::Via, map: impl Into<Option<starcube::Map>>) -> starcube::Via {
    <starcube::Via>::map(it, map)
}

fn via_rule(it: starcube::Via, rule: impl Into<Option<starcube::PathRule>>) -> starcube::Via {
    <starcube::Via>::rule(it, rule)
}

fn via_by_exchange(it: &starcube::Via, host: &starcube::Simulator) -> starcube::Result<starcube::Simulator> {
    <starcube::Via>::by_exchange(it, host)
}

fn via_by_trial(
    it: &starcube::Via,
    host: &starcube::Simulator,
    job: impl Fn(&starcube::Simulator) -> starcube::Result<u64>,
) -> starcube::Result<starcube::Simulator> {
    <starcube::Via>::by_trial(it, host, job)
}

fn via_impl(
    it: starcube::Via,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug {
    it
}
