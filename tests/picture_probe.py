"""Run at the start of a kernel, this makes each PNG record the text that is drawn in it.

The record is a text chunk called `probe`, of JSON: `smallest`, the size of the
smallest text in the image's own pixels, and `cut`, the texts that reach past its edge.
"""


def install_probe():
    import json

    from matplotlib.backends.backend_agg import RendererAgg
    from matplotlib.text import Text
    from PIL import Image, PngImagePlugin

    draw, buffer_rgba, save = Text.draw, RendererAgg.buffer_rgba, Image.Image.save
    newest = []  # the texts on the pixels that were last read

    def draw_and_record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            box, page = text.get_window_extent(renderer), text.figure.bbox.padded(3)
            whole = page.contains(*box.p0) and page.contains(*box.p1)
            size = renderer.points_to_pixels(text.get_fontsize())
            vars(renderer).setdefault("texts", []).append((text.get_text(), size, whole))

    def read_pixels(renderer):
        newest[:] = getattr(renderer, "texts", [])
        return buffer_rgba(renderer)

    def save_with_record(image, *arguments, **options):
        record = {
            "smallest": min((size for _, size, _ in newest), default=None),
            "cut": sorted({words for words, _, whole in newest if not whole}),
        }
        options["pnginfo"] = PngImagePlugin.PngInfo()
        options["pnginfo"].add_text("probe", json.dumps(record))
        save(image, *arguments, **options)

    Text.draw, RendererAgg.buffer_rgba = draw_and_record, read_pixels
    Image.Image.save = save_with_record


install_probe()
