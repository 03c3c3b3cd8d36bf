"""The floor under any implementation: how many curve multiplications some work takes, times their cost."""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from statistics import mean
from unittest import mock

from btclib_secp256k1 import ecdh, keys

from durnius_p2p.crypto import backend_native, group, signing


def costs() -> dict[str, float]:
    """Seconds for one multiplication of each kind, and for one signature check."""
    point = keys.pubkey_from_prvkey(secrets.token_bytes(32), False)
    scalars = [secrets.randbits(255) for _ in range(400)]
    private = signing.Signer(secrets.token_bytes(32)).private
    public, signature = private.public_key(), private.sign(point)
    calls: dict[str, Callable[[int], object]] = {
        "fixed": lambda k: keys.pubkey_from_prvkey(k, False),
        "public": lambda k: keys.pubkey_tweak_mul(point, k, False),
        "secret": lambda k: ecdh.shared_point(point, k, False),
        "signature": lambda k: public.verify(signature, point),
    }
    found = {}
    for kind, call in calls.items():
        began = time.process_time()
        for k in scalars:
            call(k)
        found[kind] = (time.process_time() - began) / len(scalars)
    return found


def unit() -> float:
    """u, from a sample so short that it can be taken beside each run: a shared machine's speed drifts."""
    scalars, began = [secrets.randbits(255) for _ in range(100)], time.process_time()
    for k in scalars:
        keys.pubkey_tweak_mul(group.G, k, False)
    return (time.process_time() - began) / 100


def count(work: Callable[[], object]) -> Counter[str]:
    """The multiplications that `work` asks of the libraries."""
    with (
        mock.patch.object(backend_native, "lib", mock.Mock(wraps=backend_native.lib)) as lib,
        mock.patch.object(ecdh, "shared_point", wraps=ecdh.shared_point) as secret,
        mock.patch.object(signing, "is_signed", wraps=signing.is_signed) as signature,
    ):
        work()
    return Counter(
        fixed=lib.secp256k1_ec_pubkey_create.call_count,
        public=lib.secp256k1_ec_pubkey_tweak_mul.call_count,
        secret=secret.call_count,
        signature=signature.call_count,
    )


def against_floor(prepare: Callable[[], Callable[[], object]], repeats: int) -> tuple[float, float, float]:
    """The work's CPU seconds, and its ratio to two floors: that of secp256k1 alone, and that with Ed25519's
    verifications, which are multiplications on another curve.

    A shared machine's speed drifts, so the work and the costs are measured by turns, and each is averaged.
    """
    counted, runs, samples = count(prepare()), [], []
    for _ in range(repeats):
        work = prepare()
        samples.append(costs())
        began = time.process_time()
        work()
        runs.append(time.process_time() - began)
    floors = {kind: number * mean(sample[kind] for sample in samples) for kind, number in counted.items()}
    spent, floor = mean(runs), sum(floors.values())
    return spent, spent / (floor - floors["signature"]), spent / floor
