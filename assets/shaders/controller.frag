#include "guarded.glsl"
#include "place.glsl"
#include "loose.glsl"

void main() {
    // A little light of its own keeps a hand in sight in a dark corner.
    vec3 normal = unit(facing);
    vec3 light = 0.6 * light_on(place, normal) + 0.25 * max(dot(normal, unit(to_eye)), 0.0);
    pixel = vec4(to_screen(to_linear(tint) * light), 1.0);
}
