"""How JupyterLab opens, saves and uploads paired notebooks.

Left alone, jupytext takes the cells from the .py: it drops those of an older .ipynb, and refuses
to open a newer one. Here `Pair` chooses the version that opens, and jupytext only saves.
"""

import base64
import json
import re
import uuid
from pathlib import Path
from typing import Any

from jupytext.async_contentsmanager import AsyncTextFileContentsManager
from traitlets import Dict

from .folder import lacks_exercises, update
from .pair import FORMATS, METADATA, SUFFIXES, Pair, Version

Model = dict[str, Any]  # a file, as Jupyter's contents API describes it

PAIRED = re.compile(rb'\bformats"?: "?(ipynb,py|py[:\w]*,ipynb)')
# These keys of a notebook's metadata tell what a tab has seen, even after the server restarts.
TAB = "course_ml_tab"  # only in a tab: its id, and the work that it opened
SAVED = "course_ml_saved"  # in an .ipynb: the tab that saved it, and the work that it saved


class CarefulContentsManager(AsyncTextFileContentsManager):
    uploads = Dict()  # by path: the chunks so far

    def pair(self, path: str, *arriving: Version) -> Pair | None:
        """None unless it is a lesson or says that it is paired, as files may just share a name."""
        file = Path(self._get_os_path(path.strip("/")))
        refused = not self.allow_hidden and "/." in f"/{path}"
        if refused or file.suffix not in SUFFIXES or file.is_dir():
            return None
        pair = Pair(file)
        says_so = any(PAIRED.search(version.data) for version in [*pair.versions, *arriving])
        return pair if pair.lesson or says_so else None

    async def get(self, path: str, content: bool = True, **options: Any) -> Model:
        in_detail = content or options.get("require_hash")  # and not just for a list of files
        pair = self.pair(path) if in_detail and options.get("type") != "file" else None
        if pair:  # jupytext hashes and renames both files only of a pair that it has met
            self.update_paired_notebooks(path.strip("/"), FORMATS)
        if not (content and pair and pair.path.exists() and (best := pair.best())):
            return await super().get(path, content, **options)
        pair.settle()
        notebook = best.notebook()
        if best.suffix == ".ipynb":  # which has outputs
            self.mark_trusted_cells(notebook, path)
        notebook.metadata = METADATA | notebook.metadata | {TAB: f"{uuid.uuid4()} {best.work}"}
        model = await super().get(path, content=False, **options)
        return model | {"content": notebook, "format": "json", "mimetype": None}

    async def save(self, model: Model, path: str = "") -> Model:
        if model.get("type") == "notebook" and model.get("content"):
            return await self.save_tab(model, path)
        if model.get("format") == "base64" and Path(path).suffix in SUFFIXES:
            return await self.upload(model, path.strip("/"))
        return await super().save(model, path)

    async def save_tab(self, model: Model, path: str) -> Model:
        """A tab may be older than the files. It never replaces work that it has not seen."""
        metadata = model["content"].get("metadata", {})
        tab, _, opened = metadata.pop(TAB, "").partition(" ")
        mine = Version(".ipynb", json.dumps(model["content"]).encode())
        if pair := self.pair(path, mine):
            on_disk = b"".join(version.data for version in pair.versions).decode(errors="replace")
            saved = re.findall(rf'"{SAVED}": "{re.escape(tab)} (\w+)"', on_disk)
            seen = {mine.work, opened, *saved} - {""}
            unseen = [version for version in pair.versions if version.work not in seen]
            if any(map(pair.holds_work, unseen)) and not pair.holds_work(mine):
                pair.settle()
                return await self.get(path, content=False)
            pair.keep(unseen)
            metadata[SAVED] = f"{tab} {mine.work}"
        return await super().save(model, path)

    async def upload(self, model: Model, path: str) -> Model:
        """Touch no file until the whole upload is here. Chunks count from 1, and the last is -1."""
        chunk = model.pop("chunk", None)
        data = bytearray() if chunk in (None, 1) else self.uploads.pop(path)
        data += base64.b64decode(model["content"])
        if chunk not in (None, -1):
            self.uploads[path] = data
            folder = await self.get(self.get_parent_dir(path), content=False)
            return folder | {"name": Path(path).name, "path": path, "type": "file"}
        arriving = Version(Path(path).suffix, bytes(data))
        pair = self.pair(path, arriving)
        if pair and pair.best():
            pair.settle(arriving)
            if pair.lesson and arriving.work and lacks_exercises(arriving, pair.lesson.text()):
                update(Pair(pair.path), pair.lesson)
            return await self.get(path, content=False)
        if pair:
            pair.keep(pair.versions)
        return await super().save(model | {"content": base64.b64encode(data).decode()}, path)

    async def delete_file(self, path: str) -> None:
        """To delete a lesson's .py is to start afresh, so its .ipynb is set aside."""
        pair = self.pair(path)
        await super().delete_file(path)
        if pair and pair.lesson and pair.path.suffix == ".py":
            pair.keep(version for version in pair.versions if version.suffix == ".ipynb")
            pair.path.with_suffix(".ipynb").unlink(missing_ok=True)

    async def restore_checkpoint(self, checkpoint_id: str, path: str) -> None:
        """A checkpoint is of one file only, and is meant to win even if it is old or untouched."""
        if pair := self.pair(path):
            pair.keep(pair.versions)
        await super().restore_checkpoint(checkpoint_id, path)
        if pair:
            pair.write(Version(pair.path.suffix, pair.path.read_bytes()).notebook())
