"""What the tests of nebula-optimize share."""
import json
import zipfile

from support import ToolTest
from textures import decibels_over_lit

SMALL = ["--size", "128"]


class OptimizeTest(ToolTest):
    def optimize(self, *arguments, status=0):
        return json.loads(self.run_tool("optimize", *arguments, "--json", status=status).stdout)["files"]

    def assets_in(self, bundle):
        with zipfile.ZipFile(self.dir / bundle) as archive:
            return [archive.read(name) for name in archive.namelist() if name.startswith("assets/")]

    def json_in(self, bundle, name):
        with zipfile.ZipFile(self.dir / bundle) as archive:
            return json.loads(archive.read(name))

    def worst_frame(self, source, output, judged, seed=9, ground=0):
        """Of some frames that nebula-step draws whole, at a seed that the search does not use."""
        flags = [*judged["flags"].split(), "--seed", seed, "--frames", 6, "--background", "#" + f"{ground:02x}" * 3]
        one, other = (self.run_tool("step", name, "--raw", "-", "--start", 0.1, "--fps", 9, *flags).stdout
                      for name in [source, output])
        size = len(one) // 6
        return min(decibels_over_lit(one[at:at + size], other[at:at + size], ground) for at in range(0, len(one), size))
