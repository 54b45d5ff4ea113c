"""Fair variants of a problem: drawn (`resampling`), judged (`fairness`), chosen (`search`), kept (`folder`)."""
