"""The serializers that a SparkContext accepts. Records are always pickled here, whichever is chosen."""


class Serializer:
    """Has no effect."""


class CPickleSerializer(Serializer):
    """PySpark's default."""


class MarshalSerializer(Serializer):
    """Faster on Spark, for built-in types only."""


PickleSerializer = CloudPickleSerializer = CPickleSerializer
