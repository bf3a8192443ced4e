uniform sampler2D speckle;  // 64 by 64 random values

// From 0 to 1, with a bump about every unit.
float noise(vec2 at) {
    return textureLod(speckle, (floor(at) + smoothstep(0.0, 1.0, fract(at)) + 0.5) / 64.0, 0.0).r;
}
