function attribute(text: string): string {
  return text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`).replaceAll('&#38;', '&amp;');
}

/** HTML that shows `url` inside another page. */
export function embedSnippet(url: string, title: string): string {
  const style = 'width:100%;height:560px;border:1px solid #ccc;border-radius:8px';
  return `<iframe src="${attribute(url)}" title="${attribute(title)}" style="${style}" loading="lazy"></iframe>`;
}
