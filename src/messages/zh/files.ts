import type { files } from '../en/files.ts';

const staysText = ({ path, column, value }: Record<'path' | 'column' | 'value', string>): string =>
  `${path} 的 ${column} 列被读成了文本，因为其中有 ${JSON.stringify(value)}`;

export default {
  notUtf8: ({ path }) => `${path} 看起来不是 UTF-8 编码，所以 Spark 把其中一些字符读成了 \uFFFD。请另存为 UTF-8。`,
  utf16: ({ path }) => `${path} 看起来是 UTF-16 编码。请另存为 UTF-8，或使用选项 encoding=UTF-16 和 multiLine=true。`,
  cutBeforeDecoding: ({ path }) => `${path} 在解码之前就被切分成行，这会破坏 UTF-16。请使用选项 multiLine=true。`,
  misfits: ({ path, record }) =>
    `${path} 中有记录不符合 schema，例如 ${JSON.stringify(record)}。读不了的部分，Spark 会给出 NULL。`,
  doubledQuotes: ({ path }) =>
    `${path} 像电子表格那样把单元格内的引号写成两个，而 Spark 期望的是 \\"。请使用选项 escape='"'。`,
  breakInCell: ({ path }) => `${path} 带引号的单元格里有换行，Spark 会在那里结束记录。请使用选项 multiLine=true。`,
  separatorLine: ({ path, line }) => `${path} 的第一行是 ${line}，Spark 会把它当作数据。请删掉这一行。`,
  otherSeparator: ({ path, separator }) =>
    `${path} 的第一行没有逗号，所以 Spark 分不出列。请使用选项 sep=${JSON.stringify(separator)}。`,
  titleRow: ({ path }) => `${path} 的开头像是标题，而 Spark 根据第一行确定列。请删掉表头上方的行。`,
  spacesAfterSeparators: ({ path }) =>
    `${path} 的分隔符后面有空格，Spark 会把它们保留在列名和值里。请使用选项 ignoreLeadingWhiteSpace=true。`,
  spaceAfterName: ({ path, column }) =>
    `${path} 的列名 ${JSON.stringify(column)} 末尾有空格，Spark 会保留它。请使用选项 ignoreTrailingWhiteSpace=true。`,
  trailingSeparator: ({ path }) =>
    `${path} 的每行以分隔符结尾，所以 Spark 会多读出一个空单元格。请去掉该分隔符，或删除那一列。`,
  datesAsText: (cell) =>
    `${staysText(cell)}。Spark 只认 2024-12-31 这种日期。请用选项 dateFormat 或 timestampFormat 指明格式，例如 dd/MM/yyyy。`,
  numbersAsText: (cell) =>
    `${staysText(cell)}。Spark 的数字不能带千位分隔符、小数逗号或单位。请先用 regexp_replace 去掉，再转换类型。`,
  missingAsText: (cell) => `${staysText(cell)}。如果它表示缺失值，请使用选项 nullValue=${JSON.stringify(cell.value)}。`,
  wordsInFirstRow: (cell) =>
    `${staysText(cell)}（在第一行）。如果那是表头，请使用选项 header=true；如果是单位行，请删掉它。`,
  wordsInLastRow: (cell) => `${staysText(cell)}（在最后一行）。如果那是合计或备注，请删掉它。`,
  wordsInColumn: (cell) => `${staysText(cell)}。请更正该单元格，或用 try_cast 把它变成 NULL。`,
  unknownOption: ({ format, name, nearest }) =>
    `Spark 的 ${format} 没有选项 ${name}，会忽略它。最接近的是 ${nearest}。`,
  passedOver: ({ path }) =>
    `Spark 不会读取 ${path} 以及位置类似的文件。要读取所有子文件夹，请使用选项 recursiveFileLookup=true。`,
  ignored: ({ path }) => `${path} 已损坏或不存在。按照选项的要求，其余部分已略过。`,
  jsonOverLines: ({ path }) => `${path} 的 JSON 跨了多行，而 Spark 每行读一条记录。请使用选项 multiLine=true。`,
  jsonValuesInFile: ({ path }) =>
    `${path} 有多个 JSON 值，而使用 multiLine 时 Spark 只读第一个。请去掉该选项，或把它们放进一个数组。`,
  jsonValuesOnLine: ({ path }) => `${path} 的一行里有多个 JSON 值，Spark 只读第一个。请让每个值各占一行。`,
  contested: ({ path }) => `多个任务同时改写了 ${path}。为了不丢失内容，较晚的任务会重新运行。`,
} satisfies typeof files;
