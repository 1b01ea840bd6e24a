"""pandas and Arrow. Nothing here imports numpy, pandas or pyarrow until it is used."""
