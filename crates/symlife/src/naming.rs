//! The naming module.
