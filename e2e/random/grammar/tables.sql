CREATE TEMP VIEW t AS SELECT * FROM VALUES
  (1, 1, 10, 1.5D, 1.25, 'a', DATE'2024-01-31', true, array(1, 2)),
  (2, 1, 10, -0.0D, 2.50, 'A', DATE'2024-02-29', false, array()),
  (3, 2, NULL, 0D, NULL, 'b', NULL, NULL, NULL),
  (4, 2, -5, double('NaN'), -3.75, NULL, DATE'2024-02-29', true, array(2, NULL)),
  (5, NULL, 7, NULL, 99.99, '', DATE'1969-12-31', false, array(3)),
  (6, NULL, 0, 4.25D, 0.00, '😀', DATE'2024-02-01', true, array(1, 2)),
  (7, 3, 2, -8D, 1.25, 'ｚ', DATE'2024-02-02', NULL, array(7, 7, 1)),
  (8, 1, 3, 1.5D, 10.10, 'a', DATE'2025-01-01', true, array(0))
  AS t(id, k, n, x, m, s, d, b, a);
CREATE TEMP VIEW u AS SELECT * FROM VALUES
  (1, 1L, 10, 'a', 0D), (2, 1L, 20, 'b', 1.5D), (3, 2L, NULL, 'b', double('NaN')),
  (4, NULL, 7, NULL, NULL), (5, 4L, 2, 'c', -8D), (6, 4L, 2, 'ｚ', 2D)
  AS u(uid, k, v, w, y);
