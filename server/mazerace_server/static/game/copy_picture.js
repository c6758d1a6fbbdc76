// Chromium spends time on every 2D canvas of a page in every frame, even on one that hasn't changed.
// So pictures are painted off the page, and the canvases on it only hold finished bitmaps.

/** The copy shows by the next frame.
 * @param {HTMLCanvasElement} picture @param {HTMLCanvasElement} onPage */
export async function copyPicture(picture, onPage) {
  const bitmap = await createImageBitmap(picture);
  onPage.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
}
