//! Uses every item of `starcube_io` 0.1.0. Written by `record_rust.py`, and never edited.

fn graph_format_variants(it: starcube_io::graph::Format) {
    match it {
        starcube_io::graph::Format::EdgeList => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::EdgeList;
        }
        starcube_io::graph::Format::Metis => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::Metis;
        }
        starcube_io::graph::Format::Scotch => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::Scotch;
        }
        starcube_io::graph::Format::MatrixMarket => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::MatrixMarket;
        }
        starcube_io::graph::Format::GraphMl => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::GraphMl;
        }
        starcube_io::graph::Format::Gml => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::Gml;
        }
        starcube_io::graph::Format::Dot => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::Dot;
        }
        starcube_io::graph::Format::Graph6 => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::Graph6;
        }
        starcube_io::graph::Format::Anynet => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::Anynet;
        }
        starcube_io::graph::Format::Matrix => {
            let _: starcube_io::graph::Format = starcube_io::graph::Format::Matrix;
        }
        _ => {}
    }
}

fn graph_format_all() -> &'static [starcube_io::graph::Format] {
    const { <starcube_io::graph::Format>::ALL }
}

fn graph_format_writable() -> &'static [starcube_io::graph::Format] {
    const { <starcube_io::graph::Format>::WRITABLE }
}

fn graph_format_name(it: starcube_io::graph::Format) -> &'static str {
    <starcube_io::graph::Format>::name(it)
}

fn graph_format_of_path(path: &std::path::Path) -> Option<starcube_io::graph::Format> {
    <starcube_io::graph::Format>::of_path(path)
}

fn graph_format_impl(
    it: starcube_io::graph::Format,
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

const _: u32 = starcube_io::graph::MAX_NODES;

fn graph_graph_file_fields(it: starcube_io::graph::GraphFile) {
    let starcube_io::graph::GraphFile { nodes, names, edges, format, notes, base, .. } = it;
    let _: u32 = nodes;
    let _: Vec<String> = names;
    let _: Vec<(u32, u32, u64)> = edges;
    let _: starcube_io::graph::Format = format;
    let _: Vec<String> = notes;
    let _: u64 = base;
}

fn graph_graph_file_impl(
    it: starcube_io::graph::GraphFile,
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

fn graph_read(
    source: starcube_io::source::Source,
    format: Option<starcube_io::graph::Format>,
) -> starcube_io::Result<starcube_io::graph::GraphFile> {
    starcube_io::graph::read(source, format)
}

fn graph_export(
    net: &starcube::Network,
    format: starcube_io::graph::Format,
    out: &mut dyn std::io::Write,
) -> starcube_io::Result<()> {
    starcube_io::graph::export(net, format, out)
}

fn memory_available() -> Option<u64> {
    starcube_io::memory::available()
}

fn nodes_read_traffic(
    source: starcube_io::source::Source,
    net: &starcube::Network,
    algo: starcube::RouteAlgo,
) -> starcube_io::Result<starcube::Demand> {
    starcube_io::nodes::read_traffic(source, net, algo)
}

fn nodes_read_map(
    source: starcube_io::source::Source,
    guest: &starcube::Network,
    host: &starcube::Network,
) -> starcube_io::Result<starcube::Embedding> {
    starcube_io::nodes::read_map(source, guest, host)
}

fn nodes_fault_list_alias(
    it: starcube_io::nodes::FaultList,
) -> (Vec<starcube::Node>, Vec<(starcube::Node, starcube::Node)>) {
    it
}

fn nodes_read_faults(
    source: starcube_io::source::Source,
    net: &starcube::Network,
) -> starcube_io::Result<starcube_io::nodes::FaultList> {
    starcube_io::nodes::read_faults(source, net)
}

fn output_discard_all() {
    starcube_io::output::discard_all()
}

fn output_output_fields(it: starcube_io::output::Output) {
    let starcube_io::output::Output { .. } = it;
}

fn output_output_create(
    path: impl AsRef<std::path::Path>,
) -> starcube_io::Result<starcube_io::output::Output> {
    <starcube_io::output::Output>::create(path)
}

fn output_output_commit(it: starcube_io::output::Output) -> starcube_io::Result<()> {
    <starcube_io::output::Output>::commit(it)
}

fn output_output_commit_all(
    outputs: impl IntoIterator<Item = starcube_io::output::Output>,
) -> starcube_io::Result<()> {
    <starcube_io::output::Output>::commit_all(outputs)
}

fn output_output_impl(
    it: starcube_io::output::Output,
) -> impl Send + Sync + Unpin + std::fmt::Debug + std::io::Write {
    it
}

fn placement_write_scotch(
    guests: &[u64],
    hosts: &[u64],
    out: &mut dyn std::io::Write,
) -> starcube_io::Result<()> {
    starcube_io::placement::write_scotch(guests, hosts, out)
}

fn placement_host_list_fields(it: starcube_io::placement::HostList) {
    let starcube_io::placement::HostList { .. } = it;
}

fn placement_host_list_read(
    source: starcube_io::source::Source,
) -> starcube_io::Result<starcube_io::placement::HostList> {
    <starcube_io::placement::HostList>::read(source)
}

fn placement_host_list_check(
    it: &starcube_io::placement::HostList,
    host_nodes: u64,
    slots: u64,
) -> starcube_io::Result<()> {
    <starcube_io::placement::HostList>::check(it, host_nodes, slots)
}

fn placement_host_list_write_rankfile(
    it: &starcube_io::placement::HostList,
    hosts: &[u64],
    slots: u64,
    out: &mut dyn std::io::Write,
) -> starcube_io::Result<()> {
    <starcube_io::placement::HostList>::write_rankfile(it, hosts, slots, out)
}

fn placement_host_list_impl(
    it: starcube_io::placement::HostList,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug {
    it
}

fn source_text_fields(it: starcube_io::source::Text) {
    let starcube_io::source::Text { .. } = it;
}

fn source_text_as_str<'it>(it: &'it starcube_io::source::Text) -> &'it str {
    <starcube_io::source::Text>::as_str(it)
}

fn source_text_encoding(it: &starcube_io::source::Text) -> &'static str {
    <starcube_io::source::Text>::encoding(it)
}

fn source_text_lines<'it>(it: &'it starcube_io::source::Text) -> impl Iterator<Item = &'it str> {
    <starcube_io::source::Text>::lines(it)
}

fn source_text_impl(
    it: starcube_io::source::Text,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug {
    it
}

fn source_source_fields(it: starcube_io::source::Source) {
    let starcube_io::source::Source { .. } = it;
}

fn source_source_open(
    path: impl AsRef<std::path::Path>,
    limit: u64,
) -> starcube_io::Result<starcube_io::source::Source> {
    <starcube_io::source::Source>::open(path, limit)
}

fn source_source_from_bytes(
    name: &str,
    bytes: Vec<u8>,
    limit: u64,
) -> starcube_io::Result<starcube_io::source::Source> {
    <starcube_io::source::Source>::from_bytes(name, bytes, limit)
}

fn source_source_name<'it>(it: &'it starcube_io::source::Source) -> &'it str {
    <starcube_io::source::Source>::name(it)
}

fn source_source_bytes<'it>(it: &'it starcube_io::source::Source) -> &'it [u8] {
    <starcube_io::source::Source>::bytes(it)
}

fn source_source_into_text(
    it: starcube_io::source::Source,
) -> starcube_io::Result<starcube_io::source::Text> {
    <starcube_io::source::Source>::into_text(it)
}

fn source_source_impl(
    it: starcube_io::source::Source,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug {
    it
}

fn table_column_fields(it: starcube_io::table::Column) {
    let starcube_io::table::Column { .. } = it;
}

fn table_column_name<'it>(it: &'it starcube_io::table::Column) -> &'it str {
    <starcube_io::table::Column>::name(it)
}

fn table_column_keys<'it>(it: &'it starcube_io::table::Column) -> &'it starcube_io::table::Keys {
    <starcube_io::table::Column>::keys(it)
}

fn table_column_take_keys(it: &mut starcube_io::table::Column) -> starcube_io::table::Keys {
    <starcube_io::table::Column>::take_keys(it)
}

fn table_column_row(it: &starcube_io::table::Column, key: usize) -> usize {
    <starcube_io::table::Column>::row(it, key)
}

fn table_column_skipped<'it>(it: &'it starcube_io::table::Column) -> &'it [usize] {
    <starcube_io::table::Column>::skipped(it)
}

fn table_column_warnings<'it>(it: &'it starcube_io::table::Column) -> &'it [String] {
    <starcube_io::table::Column>::warnings(it)
}

fn table_column_impl(
    it: starcube_io::table::Column,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug {
    it
}

fn table_keys_variants(it: starcube_io::table::Keys) {
    match it {
        starcube_io::table::Keys::Signed(field_0) => {
            let _: Vec<i64> = field_0;
            let _: starcube_io::table::Keys = starcube_io::table::Keys::Signed(field_0);
        }
        starcube_io::table::Keys::Unsigned(field_0) => {
            let _: Vec<u64> = field_0;
            let _: starcube_io::table::Keys = starcube_io::table::Keys::Unsigned(field_0);
        }
        starcube_io::table::Keys::Float(field_0) => {
            let _: Vec<f64> = field_0;
            let _: starcube_io::table::Keys = starcube_io::table::Keys::Float(field_0);
        }
    }
}

fn table_keys_len(it: &starcube_io::table::Keys) -> usize {
    <starcube_io::table::Keys>::len(it)
}

fn table_keys_is_empty(it: &starcube_io::table::Keys) -> bool {
    <starcube_io::table::Keys>::is_empty(it)
}

fn table_keys_impl(
    it: starcube_io::table::Keys,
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

fn table_decimal_variants(it: starcube_io::table::Decimal) {
    match it {
        starcube_io::table::Decimal::Point => {
            let _: starcube_io::table::Decimal = starcube_io::table::Decimal::Point;
        }
        starcube_io::table::Decimal::Comma => {
            let _: starcube_io::table::Decimal = starcube_io::table::Decimal::Comma;
        }
    }
}

fn table_decimal_impl(
    it: starcube_io::table::Decimal,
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
+ std::str::FromStr<Err = String> {
    it
}

fn table_delimiter_fields(it: starcube_io::table::Delimiter) {
    let starcube_io::table::Delimiter { .. } = it;
}

fn table_delimiter_comma() -> starcube_io::table::Delimiter {
    const { <starcube_io::table::Delimiter>::COMMA }
}

fn table_delimiter_semicolon() -> starcube_io::table::Delimiter {
    const { <starcube_io::table::Delimiter>::SEMICOLON }
}

fn table_delimiter_tab() -> starcube_io::table::Delimiter {
    const { <starcube_io::table::Delimiter>::TAB }
}

fn table_delimiter_pipe() -> starcube_io::table::Delimiter {
    const { <starcube_io::table::Delimiter>::PIPE }
}

fn table_delimiter_space() -> starcube_io::table::Delimiter {
    const { <starcube_io::table::Delimiter>::SPACE }
}

fn table_delimiter_none() -> starcube_io::table::Delimiter {
    const { <starcube_io::table::Delimiter>::NONE }
}

fn table_delimiter_impl(
    it: starcube_io::table::Delimiter,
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
+ std::str::FromStr<Err = String> {
    it
}

fn table_options_fields(it: starcube_io::table::Options) {
    let starcube_io::table::Options { delimiter, decimal, header, skip_rows, sheet, byte_limit, .. } = it;
    let _: Option<starcube_io::table::Delimiter> = delimiter;
    let _: Option<starcube_io::table::Decimal> = decimal;
    let _: Option<bool> = header;
    let _: Option<usize> = skip_rows;
    let _: Option<String> = sheet;
    let _: u64 = byte_limit;
}

fn table_options_impl(
    it: starcube_io::table::Options,
) -> impl Send
+ Sync
+ Unpin
+ std::panic::UnwindSafe
+ std::panic::RefUnwindSafe
+ Clone
+ std::fmt::Debug
+ Default {
    it
}

fn table_text_cell(text: &str) -> std::borrow::Cow<'_, str> {
    starcube_io::table::text_cell(text)
}

fn table_table_fields(it: starcube_io::table::Table) {
    let starcube_io::table::Table { .. } = it;
}

fn table_table_column(
    it: &starcube_io::table::Table,
    wanted: Option<&str>,
) -> starcube_io::Result<starcube_io::table::Column> {
    <starcube_io::table::Table>::column(it, wanted)
}

fn table_table_write_rows(
    it: &starcube_io::table::Table,
    column: &starcube_io::table::Column,
    order: impl IntoIterator<Item = usize>,
    out: &mut dyn std::io::Write,
) -> starcube_io::Result<()> {
    <starcube_io::table::Table>::write_rows(it, column, order, out)
}

fn table_table_read(
    path: impl AsRef<std::path::Path>,
    options: &starcube_io::table::Options,
) -> starcube_io::Result<starcube_io::table::Table> {
    <starcube_io::table::Table>::read(path, options)
}

fn table_table_from_source(
    source: starcube_io::source::Source,
    options: &starcube_io::table::Options,
) -> starcube_io::Result<starcube_io::table::Table> {
    <starcube_io::table::Table>::from_source(source, options)
}

fn table_table_name<'it>(it: &'it starcube_io::table::Table) -> &'it str {
    <starcube_io::table::Table>::name(it)
}

fn table_table_row_count(it: &starcube_io::table::Table) -> usize {
    <starcube_io::table::Table>::row_count(it)
}

fn table_table_impl(
    it: starcube_io::table::Table,
) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug {
    it
}

fn trace_json_lines_fields<W>(it: starcube_io::trace::JsonLines<W>) {
    let starcube_io::trace::JsonLines { .. } = it;
}

fn trace_json_lines_new<W>(out: W) -> starcube_io::trace::JsonLines<W> {
    <starcube_io::trace::JsonLines<W>>::new(out)
}

fn trace_json_lines_finish<W>(it: &starcube_io::trace::JsonLines<W>) -> Option<W> {
    <starcube_io::trace::JsonLines<W>>::finish(it)
}

fn trace_json_lines_impl<W>(it: starcube_io::trace::JsonLines<W>) -> impl Send + Sync
where
    W: Send,
{
    it
}

fn trace_json_lines_impl_2<W>(it: starcube_io::trace::JsonLines<W>) -> impl Unpin
where
    W: Unpin,
{
    it
}

fn trace_json_lines_impl_3<W>(
    it: starcube_io::trace::JsonLines<W>,
) -> impl std::panic::UnwindSafe + std::panic::RefUnwindSafe {
    it
}

fn trace_json_lines_impl_4<W: std::fmt::Debug>(it: starcube_io::trace::JsonLines<W>) -> impl std::fmt::Debug {
    it
}

fn trace_json_lines_impl_5<W: std::io::Write + Send>(
    it: starcube_io::trace::JsonLines<W>,
) -> impl starcube::trace::Trace {
    it
}

fn error_variants(it: starcube_io::Error) {
    match it {
        starcube_io::Error::Input { file, problem } => {
            let _: String = file;
            let _: String = problem;
            let _: starcube_io::Error = starcube_io::Error::Input { file, problem };
        }
        starcube_io::Error::Empty { file, problem } => {
            let _: String = file;
            let _: String = problem;
            let _: starcube_io::Error = starcube_io::Error::Empty { file, problem };
        }
        starcube_io::Error::Ambiguous { file, problem } => {
            let _: String = file;
            let _: String = problem;
            let _: starcube_io::Error = starcube_io::Error::Ambiguous { file, problem };
        }
        starcube_io::Error::TooLarge { file, limit } => {
            let _: String = file;
            let _: u64 = limit;
            let _: starcube_io::Error = starcube_io::Error::TooLarge { file, limit };
        }
        starcube_io::Error::OutputPath { file, problem } => {
            let _: String = file;
            let _: String = problem;
            let _: starcube_io::Error = starcube_io::Error::OutputPath { file, problem };
        }
        starcube_io::Error::Io(field_0) => {
            let _: std::io::Error = field_0;
            let _: starcube_io::Error = starcube_io::Error::Io(field_0);
        }
        _ => {}
    }
}

fn error_is_bad_input(it: &starcube_io::Error) -> bool {
    <starcube_io::Error>::is_bad_input(it)
}

fn error_is_broken_pipe(it: &starcube_io::Error) -> bool {
    <starcube_io::Error>::is_broken_pipe(it)
}

fn error_impl(
    it: starcube_io::Error,
) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<std::io::Error>
{
    it
}

fn result_alias<T, E>(it: starcube_io::Result<T, E>) -> std::result::Result<T, E> {
    it
}
