from pyspark._runtime.packages import on_demand

np = on_demand("numpy")
pd = on_demand("pandas")
pa = on_demand("pyarrow")
zoneinfo = on_demand("zoneinfo")
