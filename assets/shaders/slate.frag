// The scoreboard's face: wiped in the middle, and lit from above. It is 2 wide and 1.2 high.

#include "place.glsl"
#include "noise.glsl"

void main() {
    vec2 at = local.xz;
    float wipes = noise(vec2(2.5 * at.x, 22.0 * (at.y + 0.3 * at.x * at.x))) * noise(4.0 * at + 9.0);
    float dust = 0.05 * wipes + 0.012 * noise(190.0 * at);
    float lamp = 0.075 * smoothstep(-0.5, 0.6, at.y);
    float inward = 1.0 - smoothstep(0.3, 0.86, abs(at.x));
    pixel = vec4(tint + inward * (dust + lamp * vec3(1.0, 0.9, 0.68)), 1.0);
}
