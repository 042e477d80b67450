"""Articles' whole texts: Parquet files for analysts, and the search index that is made from those."""
