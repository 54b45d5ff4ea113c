"""Tables as people paste and save them. `reading` turns any of them into `data.Data`."""
