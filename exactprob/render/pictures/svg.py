def svg(picture, notation):
    return ""
