#include "guarded.glsl"

const vec3 GLOW = vec3(1.0, 0.93, 0.0);  // sRGB; no ball is this yellow

// A gamma of 2 is near enough to sRGB, and far cheaper on a software renderer.
vec3 to_linear(vec3 colour) { return colour * colour; }

// Like film: true in the shadows, and rolling off to white.
vec3 to_screen(vec3 light) {
    light += 0.012 * light.g * light.g;
    return root(light * inverse_root(1.0 + 0.9 * light * light));
}
