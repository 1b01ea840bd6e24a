"""What cells have and scripts do not: rich output, magics, `dbutils`. A script imports it only to `display`."""
