import type { errors } from '../../en/errors/formats.ts';

export default {
  emptySeparator: '选项 sep 不能为空。',
  escapedSeparator: '选项 sep 不是正则表达式，所以 {sep} 不需要反斜杠。',
  oneCharacter: '选项 {name} 不能超过一个字符。',
  otherCharsets: ' 要读取其他编码（例如 GBK），请把 "spark.sql.legacy.javaCharsets" 设为 "true"。',
  jsonEncoding: '{encoding} 编码的 JSON 需要选项 multiLine=true；如果每行一条记录，则需要 {other}。',
  needsRowTag: 'XML 需要选项 rowTag，用来指明哪个元素是一行。',
  twinColumns: '列 `{name}` 已存在。请换一个名字，或去掉其中一列。',
  noPartitionColumn: '分区列 `{given}` 不在 {fields} 之中。',
  allPartitionColumns: '不能把所有列都用作分区列：那样文件里就没有内容了。',
  oneTextColumn: 'text 格式需要恰好一个字符串列。',
  toJsonOrOther: '请对它使用 to_json，或改为写出 JSON 或 Parquet。',
  toJson: '请对它使用 to_json。',
  castIt: '请把它转换为其他类型。',
  oneColumn: 'text 格式只接受一列。',
  unfitColumn: '{format} 格式无法保存 {dataType} 列 `{name}`。{remedy}',
  headerMismatch: 'CSV 表头与 schema 不符。{path} 中是 {titles}，而 schema 中是 {names}。',
  badCompression: '选项 compression 不能是 {name}。可以是 {known}。',
  nothingToInfer:
    '没有可用于推断 {format} schema 的文件。请提供 schema；如果文件在子文件夹中，请使用选项 recursiveFileLookup=true。',
  twinFields: 'JSON 中的字段 `{name}` 有两种只差大小写的写法。请提供只含其中一种的 schema。',
  notOneTable:
    '{first} 和 {second} 的目录结构不像同一张表。如果是同一张表，请用选项 basePath 指明它的文件夹；否则请分别读取再 union。',
  failFast: '这条记录不符合 schema，而当前模式是 FAILFAST：{record}',
  encrypted: '{path} 是加密的 Parquet 文件，Shuffleboard 无法读取。',
  notParquet:
    '[CANNOT_READ_FILE_FOOTER] {path} 不是 Parquet 文件。请指明它的格式，例如 spark.read.csv 或 spark.read.json。',
  parquetType: '{path} 的列 {column} 存的是 {found}，不能按 {type} 读取。请先按原类型读取，再转换类型。',
  saveMode: '未知的保存模式 {given}。请使用 append、overwrite、ignore 或 error。',
  overwritesInput: '不能覆盖 {path}，因为它正在被读取。请写到别的位置。',
  bucketsNeedTable: 'bucketBy 和 sortBy 需要配合 saveAsTable 使用。',
  needsPath: '写入需要一个路径。',
  pathExists: 'Path {path} already exists. 要覆盖它，请把 mode 设为 "overwrite"。',
} satisfies Record<keyof typeof errors, string>;
