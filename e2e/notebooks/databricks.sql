-- Databricks notebook source
-- MAGIC %md
-- MAGIC # Fruit
-- MAGIC
-- MAGIC Two rows.

-- COMMAND ----------

-- DBTITLE 1,The view
CREATE TEMP VIEW fruit AS SELECT * FROM VALUES ('fig'), ('pear') AS t(name)

-- COMMAND ----------

SELECT nothing FROM fruit

-- COMMAND ----------

-- MAGIC %python
-- MAGIC print(spark.table("fruit").count())
