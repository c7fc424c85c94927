//! 2048, as a Python module.

playproof_python::export!(twenty48: twenty48_rules::Twenty48);
