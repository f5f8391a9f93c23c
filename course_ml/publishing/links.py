"""Links that open a lesson of a published repository, on Binder, Colab or a JupyterHub."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from ..exercises.lessons import Lesson
from ..exercises.records import AuthorError

ADDRESS = re.compile(r"https?://[\w.-]+(:\d+)?(/[\w.~%+-]+)*")
GITHUB = "https://github.com/"


@dataclass(frozen=True)
class Links:
    repo: str | None = None
    hub: str | None = None

    @property
    def github(self) -> str | None:
        """OWNER/NAME, for a repository on GitHub."""
        return self.repo[len(GITHUB) :] if self.repo and self.repo.startswith(GITHUB) else None

    @property
    def package(self) -> str:
        """What pip installs from. GitHub serves a zip, which needs no git."""
        return f"{self.repo}/archive/HEAD.zip" if self.github else f"git+{self.repo}.git"

    def colab(self, lesson: Lesson, branch: str) -> str:
        notebook = quote(f"{branch}/ipynb/{lesson.name}.ipynb")
        return f"https://colab.research.google.com/github/{self.github}/blob/{notebook}"

    def binder(self, lesson: Lesson) -> str:
        assert self.repo
        spec = f"gh/{self.github}" if self.github else f"git/{quote(self.repo, '')}"
        query = urlencode({"urlpath": f"lab/tree/notebooks/{lesson.path.name}"})
        return f"https://mybinder.org/v2/{spec}/HEAD?{query}"

    def nbgitpuller(self, lesson: Lesson) -> str:
        """Without a hub, the part that follows a hub's address. It pulls the default branch."""
        assert self.repo
        place = f"lab/tree/{self.repo.rpartition('/')[2]}/notebooks/{lesson.path.name}"
        query = urlencode({"repo": self.repo, "urlpath": place})
        return f"{self.hub or ''}/hub/user-redirect/git-pull?{query}"


def links_to(repo: str | None, hub: str | None) -> Links:
    """Links from addresses as people copy them.

    >>> links_to("git@github.com:ada/ml.git", "https://hub.example.edu/hub/home")
    Links(repo='https://github.com/ada/ml', hub='https://hub.example.edu')
    """
    if hub and not repo:
        raise AuthorError("--hub needs --repo, the address of the repository to pull.")
    if repo:
        repo = re.sub(r"^git@([\w.-]+):", r"https://\1/", repo.strip())
        repo = re.sub(r"(?i)^(https?://)?(www\.)?github\.com/", GITHUB, repo)
        repo = web_address(repo, "--repo").removesuffix(".git")
        if repo.count("/") < 3 or (repo.startswith(GITHUB) and repo.count("/") != 4):
            raise AuthorError(f"--repo must name a whole repository, as in {GITHUB}OWNER/NAME.")
    return Links(repo, hub and re.sub(r"(?<!/)/(hub|user)(/.*)?$", "", web_address(hub, "--hub")))


def web_address(text: str, option: str) -> str:
    if not ADDRESS.fullmatch(address := text.strip().rstrip("/")):
        raise AuthorError(f"{option} must be a plain https:// address, with no password or query.")
    return address
