//! A file becomes named numeric columns.
