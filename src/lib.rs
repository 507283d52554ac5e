//! The page: the yew app inside `<fault-scope>`.
//!
//! This library is internal and may change in any release. See `docs/architecture.md`.
#![cfg(feature = "web")]

mod app;
mod browser;
mod components;
mod dialogs;
mod element;
mod hooks;
mod library;
mod styles;
mod talk;
#[cfg(test)]
mod tests;
mod views;
