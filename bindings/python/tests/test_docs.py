import re
import shlex
import subprocess
import sys

import numpy as np
import playproof


def test_the_guides_code_runs(root, command):
    guide = (root / "docs/python.md").read_text()
    command("simulate", "gems", "--bot", "greedy", "--games", 3, "-o", "runs.replay")
    blocks = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert len(blocks) > 5
    exec("".join(blocks), {})
    [macro] = re.findall(r"```rust\n(.*?)```", guide, re.DOTALL)
    assert macro in (root / "examples/twenty48/python/src/lib.rs").read_text()


def test_each_games_page_names_its_planes_and_numbers(root):
    for page in (root / "docs/games").glob("[a-z]*.md"):
        [info] = [info for info in playproof.games() if info.game == page.stem]
        section = page.read_text().split("## Observation\n")[1].split("\n## ")[0]
        spec = playproof.spec(info.game, mode=info.modes[-1])
        names = [name.split()[0] for name in spec.plane_names] + list(spec.numbers(np.zeros(spec.size)))
        assert all(f"`{name}`" in section for name in names) and f"{spec.size:,} bytes" in section, page


def test_the_example_learns_to_beat_random(root, command):
    example = [sys.executable, root / "examples/learn_gems.py"]
    subprocess.run([*example, "train", "weights.npz", "--steps", "3000"], check=True)
    bot = f"learned=exec:{shlex.join(map(str, example))} play weights.npz"
    command("simulate", "gems", "--seed", "trial", "--games", 150, "--bot", "random", "--bot", bot, "-o", "runs.replay")
    scores = np.array([played.score for played in playproof.read("runs.replay")]).reshape(2, 150)
    leads = scores[1] - scores[0]
    assert leads.mean() > 2 * leads.std(ddof=1) / np.sqrt(150)
