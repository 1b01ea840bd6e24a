"""The names of Py4J that programs catch. There is no JVM behind them."""
