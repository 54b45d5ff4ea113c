"""Reading what TeX makes of a document."""

import re
import subprocess

from exactprob.render.formats import pdf

# Shrinking is our last resort against an overfull box, so it must not hide a bad layout.
LOG_SCALES = r"\makeatletter\let\plainscale\Gscale@box\def\Gscale@box#1{\typeout{scale #1}\plainscale{#1}}\makeatother "


def pages(source, least_scale=0.85):
    content, log = pdf.typeset(source.replace("\\begin{document}", "\\begin{document}" + LOG_SCALES, 1))
    faults = re.findall(r"Overfull.*|Missing character.*", log)
    assert not faults, faults
    assert min(map(float, re.findall(r"^scale ([\d.]+)", log, re.MULTILINE)), default=1) >= least_scale
    text = subprocess.run(["pdftotext", "-layout", "-", "-"], input=content, capture_output=True, check=True)
    return text.stdout.decode().split("\f")[:-1]
