"""Small effects of the two kinds."""
SEED = 77


def module(kind, **fields):
    return {"type": kind, **fields}


def burst(count=1, time=0, **fields):
    return module("BurstSpawn", schedule=[{"time": time, "count": count}], **fields)


def modules(*spawn, **rest):
    return {"kind": "modules", "spawn": list(spawn), **rest}


def state(role="birth", duration=1, shape="circle", easing="linear", speed=0, refs=(), **appearance):
    return {"role": role, "duration": duration, "shape": shape, "easing": easing, "appearance": appearance,
            "movement": {"minSpeed": speed}, "customShapeRefs": list(refs)}


def lempo(kind="2d", states=None, **emitter):
    return {"version": "1.2", "type": kind, "states": states or [state(), state("death")],
            "emitter": {"mode": "Burst", "reservoir": 1, "seed": SEED, "emissionZone": {"shape": "Point"}} | emitter}


def steady(**fields):
    return [state(**fields), state("death", **fields)]
