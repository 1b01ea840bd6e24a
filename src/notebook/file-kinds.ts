/** The first line of a notebook that Databricks exported as source. It starts with the language's sign for a comment. */
export const DATABRICKS_HEADER = /^(#|--|\/\/) Databricks notebook source[ \t]*\n?/;

/** `text` need only be the file's start. */
export const isNotebookFile = (name: string, text: string): boolean =>
  /\.ipynb$/i.test(name) || DATABRICKS_HEADER.test(text);
