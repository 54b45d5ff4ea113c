def tikz(picture, math):
    return "", 0
