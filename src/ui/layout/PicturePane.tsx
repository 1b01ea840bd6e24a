export function PicturePane() {
  return <section className="picture-pane" aria-label="Lineage" />;
}
