"""How JupyterLab opens, saves and uploads paired notebooks.

Left alone, jupytext takes the cells from the .py: it drops those of an older .ipynb, and refuses
to open a newer one. Here the pair is settled first, so jupytext only sees files that agree.
"""

import base64
import json
import math
import time
import uuid
from pathlib import Path
from typing import Any

from jupytext.async_contentsmanager import AsyncTextFileContentsManager
from tornado.web import HTTPError

from .pair import SUFFIXES, Pair
from .versions import Version, Work

Model = dict[str, Any]  # a file, as Jupyter's contents API describes it

TAB = "course_ml_tab"  # metadata that tells the open tabs apart, and is never saved


class CarefulContentsManager(AsyncTextFileContentsManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.seen: dict[str, Work | None] = {}  # by tab: what it last opened or saved
        self.uploads: dict[str, bytearray] = {}  # by path: the chunks so far

    def pair(self, path: str, *arriving: Version) -> Pair | None:
        file = Path(self._get_os_path(path.strip("/")))
        if file.suffix not in SUFFIXES or file.is_dir():
            return None
        if not self.allow_hidden and any(part.startswith(".") for part in path.split("/")):
            return None  # for Jupyter to refuse
        pair = Pair(file)
        return pair if pair.is_paired(*arriving) else None

    async def get(
        self,
        path: str,
        content: bool = True,
        type: str | None = None,
        format: str | None = None,
        require_hash: bool = False,
        **options: Any,
    ) -> Model:
        request = path, content, type, format, require_hash
        pair = self.pair(path) if content and type in (None, "notebook") else None
        if not pair or not pair.path.exists():
            return await super().get(*request, **options)
        if not pair.in_step():
            pair.settle()
        try:
            model = await super().get(*request, **options)
        except HTTPError:  # as for a broken header, or another encoding: write both files afresh
            Pair(pair.path).settle()
            model = await super().get(*request, **options)
        tab = model["content"]["metadata"][TAB] = uuid.uuid4().hex
        self.seen[tab] = Version.read(pair.path).work
        return model

    async def save(self, model: Model, path: str = "") -> Model:
        if model.get("type") == "notebook" and model.get("content"):
            return await self.save_tab(model, path)
        if model.get("format") == "base64" and Path(path).suffix in SUFFIXES:
            return await self.upload(model, path.strip("/"))
        return await super().save(model, path)

    async def save_tab(self, model: Model, path: str) -> Model:
        """A tab may be older than the files. It never replaces work that it has not seen."""
        tab = model["content"].get("metadata", {}).pop(TAB, None)
        mine = Version(".ipynb", json.dumps(model["content"]).encode(), time.time())
        if pair := self.pair(path, mine):
            known = [mine.work, self.seen.get(tab, mine.work)]
            unseen = [v for v in pair.versions if v.work not in known]
            if any(map(pair.holds_work, unseen)) and not pair.holds_work(mine):
                pair.settle()
                return await self.get(path, content=False)
            pair.keep(unseen)
        saved = await super().save(model, path)
        if tab:
            self.seen[tab] = mine.work
        return saved

    async def upload(self, model: Model, path: str) -> Model:
        """Touch no file until the whole upload is here. Chunks count from 1, and the last is -1."""
        chunk = model.pop("chunk", None)
        data = bytearray() if chunk in (None, 1) else self.uploads.pop(path)
        data += base64.b64decode(model["content"])
        if chunk not in (None, -1):
            self.uploads[path] = data
            folder = await self.get(self.get_parent_dir(path), content=False)
            return folder | {"name": Path(path).name, "path": path, "type": "file"}
        arriving = Version(Path(path).suffix, bytes(data), time.time())
        pair = self.pair(path, arriving)
        if pair and any(version.work for version in pair.versions):
            pair.settle(arriving)
            return await self.get(path, content=False)
        if pair:
            pair.keep(pair.versions)
        return await super().save(model | {"content": base64.b64encode(data).decode()}, path)

    async def restore_checkpoint(self, checkpoint_id: str, path: str) -> None:
        """A checkpoint is of one file only, and is meant to win even if it is old or untouched."""
        if pair := self.pair(path):
            pair.keep(pair.versions)
        await super().restore_checkpoint(checkpoint_id, path)
        if pair:
            pair.write(Version.read(pair.path))

    async def get_config(self, path: str, use_cache: bool = False) -> Any:
        config = await super().get_config(path, use_cache)
        config.outdated_text_notebook_margin = math.inf  # the dates of a settled pair do not matter
        return config
