"""A request that is sent again gets its first answer."""

import base64
import hashlib
from typing import NamedTuple

from mastermind.server.v1.problems import KeyReused
from mastermind.store import idempotency
from mastermind.store.batch_writer import Transaction

MAX_KEY = 255


class Answer(NamedTuple):
    status: int
    body: bytes


class Key:
    """An answer may hold a token, so it is stored sealed with a key that only its sender has."""

    def __init__(self, sender: str, key: str, request: bytes) -> None:
        self._secret = f"{sender}\n{key}".encode()
        self._name = hashlib.sha256(b"name\n" + self._secret).hexdigest()
        self._request = hashlib.sha256(self._secret + b"\n" + request).hexdigest()

    def first_answer(self, transaction: Transaction) -> Answer | None:
        if (receipt := idempotency.find(transaction.connection, self._name)) is None:
            return None
        if receipt.request != self._request:
            raise KeyReused("This Idempotency-Key has been used for another request.")
        return Answer(receipt.status, self._masked(base64.b64decode(receipt.body)))

    def keep(self, transaction: Transaction, answer: Answer) -> Answer:
        sealed = base64.b64encode(self._masked(answer.body)).decode()
        idempotency.add(
            transaction.connection,
            self._name,
            idempotency.Receipt(self._request, answer.status, sealed),
        )
        return answer

    def _masked(self, data: bytes) -> bytes:
        pad = hashlib.shake_256(b"seal\n" + self._secret).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(pad)).to_bytes(len(data))
