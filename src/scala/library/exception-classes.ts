/** The classes that extend each class. */
const CHILDREN: Record<string, string> = {
  Throwable: 'java.lang.Exception java.lang.Error scala.util.control.ControlThrowable',
  Error: 'java.lang.AssertionError java.lang.StackOverflowError scala.NotImplementedError',
  Exception: `java.lang.RuntimeException java.lang.InterruptedException java.io.IOException java.text.ParseException
    org.apache.spark.SparkException org.apache.spark.sql.AnalysisException`,
  IOException: 'java.io.FileNotFoundException java.io.NotSerializableException',
  RuntimeException: `java.lang.ArithmeticException java.lang.ClassCastException java.lang.IllegalArgumentException
    java.lang.IllegalStateException java.lang.IndexOutOfBoundsException java.lang.NullPointerException
    java.lang.UnsupportedOperationException java.util.NoSuchElementException java.time.format.DateTimeParseException
    scala.MatchError`,
  IllegalArgumentException: 'java.lang.NumberFormatException',
  IndexOutOfBoundsException: 'java.lang.ArrayIndexOutOfBoundsException java.lang.StringIndexOutOfBoundsException',
};

export const simpleName = (fullName: string): string => fullName.slice(fullName.lastIndexOf('.') + 1);

/** Each comes after its parent. */
export const EXCEPTION_CLASSES = Object.entries(CHILDREN).flatMap(([parent, children]) =>
  children.split(/\s+/).map((fullName) => ({ fullName, name: simpleName(fullName), parent })),
);
