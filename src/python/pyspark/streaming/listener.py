class StreamingListener:
    """Here so that programs can import it. `addStreamingListener` is not supported."""
