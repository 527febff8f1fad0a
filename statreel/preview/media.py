"""The pictures and videos that the page may fetch: only those that it has been told of."""

import secrets
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from statreel.pipeline import cache
from statreel.pipeline.fingerprint import job_key
from statreel.pipeline.job import Job
from statreel.pipeline.products import Product
from statreel.pipeline.run import outcomes
from statreel.pipeline.worker import Worker

_PRIVATE_FOLDERS_KEPT = 40


class Media:
    def __init__(self, private: Path) -> None:
        self._private = private
        self._folders: list[Path] = []
        self._products: dict[str, Product] = {}
        self._names: dict[Path, str] = {}
        self._files: dict[str, Path] = {}

    def address_of(self, file: Path) -> str:
        name = self._names.setdefault(file, secrets.token_hex(16) + file.suffix)
        self._files[name] = file
        return f"/media/{name}"

    def file_at(self, name: str) -> Path | None:
        return self._files.get(name)

    def new_folder(self) -> Path:
        """An empty private folder. The oldest make room, so that a long day fills no disk."""
        folder = Path(tempfile.mkdtemp(dir=self._private))
        self._folders.append(folder)
        if len(self._folders) > _PRIVATE_FOLDERS_KEPT:
            shutil.rmtree(self._folders.pop(0), ignore_errors=True)
        return folder

    def is_private(self, data: object) -> bool:
        return isinstance(data, Path) and data.is_relative_to(self._private)

    def ready[P: Product](self, kind: type[P], job: Job) -> P | None:
        """The product, if it has been made before."""
        key = job_key(kind, job)
        if not self.is_private(job.options.data):
            return cache.fetch(kind, key)
        product = self._products.get(key)
        if isinstance(product, kind) and product.folder.exists() and product.is_current():
            return product
        return None

    def make[P: Product](
        self, kind: type[P], job: Job, worker: Worker, report: Callable[[float], None]
    ) -> P:
        """What is drawn from an upload shows its rows, and so stays out of the lasting cache."""
        if not self.is_private(job.options.data):
            (outcome,) = outcomes(kind, [job], lambda _, done: report(done), worker)
            if outcome.error:
                raise outcome.error
            return outcome.unwrap()
        if product := self.ready(kind, job):
            return product
        folder = self.new_folder()
        try:
            product = replace(worker.make(kind, job, folder, report), folder=folder)
        except BaseException:
            self._folders.remove(folder)
            shutil.rmtree(folder, ignore_errors=True)
            raise
        self._products[job_key(kind, job)] = product
        return product
