"""A PNG reader for the two filters that nebula-step writes. tests/parity reads its files with pngjs too."""
import struct
import zlib


class Picture:
    def __init__(self, data):
        self.width, self.height, _, kind = struct.unpack(">IIBB", data[16:26])
        self.channels = {2: 3, 6: 4}[kind]
        stride = 1 + self.width * self.channels
        packed = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:])
        self.rows = []
        for start in range(0, len(packed), stride):
            row = packed[start + 1:start + stride]
            above = {0: bytes(len(row)), 2: self.rows[-1] if self.rows else None}[packed[start]]
            self.rows.append(bytes((a + b) % 256 for a, b in zip(row, above)))

    def pixel(self, x, y):
        return tuple(self.rows[y][x * self.channels:(x + 1) * self.channels])

    def cell(self, x, y, w, h):
        return b"".join(row[x * self.channels:(x + w) * self.channels] for row in self.rows[y:y + h])
