import type { tables } from '../en/tables.ts';

export default {
  relativeLocation: ({ location, path, meant }) =>
    `Spark 把表的位置 ${location} 理解为数据库文件夹内的 ${path}。要指向你自己的文件，请写 ${meant}。`,
  unknownPartitions: ({ table }) =>
    `在运行 MSCK REPAIR TABLE ${table} 之前，表 ${table} 不会读取其文件夹中已有的分区。`,
} satisfies typeof tables;
