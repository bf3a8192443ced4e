#include "noise.glsl"

uniform float time;

in vec2 uv;
flat in float seed;
flat in float spark;
out vec4 pixel;

void main() {
    float height = 0.5 + 0.5 * uv.y, start = 64.0 * seed;
    float sway = noise(vec2(start + 0.8 * uv.x, 2.4 * height - 2.88 * time)) - 0.5;
    float licks = noise(vec2(start + 3.0 * uv.x + 2.0 * sway, 5.0 * height - 6.4 * time)) - 0.5;
    float wisps = noise(vec2(start + 7.0 * uv.x + 4.0 * licks, 9.0 * height - 12.8 * time)) - 0.5;
    float aside = uv.x + (1.3 * sway + 0.7 * licks) * (0.15 + height);
    float heat = 0.9 - 1.5 * aside * aside - height * (1.2 + 1.3 * licks + 0.7 * sway) + 0.22 * wisps;
    heat *= smoothstep(0.0, 0.2, height) * smoothstep(0.0, 0.2, 1.0 - max(abs(uv.x), height));
    if (spark > 0.0) heat = spark * (1.0 - length(uv));
    heat = clamp(heat, 0.0, 1.0);
    vec3 colour = vec3(0.9, 0.22 + 0.85 * heat, 0.02 + 0.7 * heat * heat);
    // It hides a little of what is behind it, so that many tongues together do not turn white.
    pixel = vec4(colour, 0.45) * smoothstep(0.0, 0.3, heat) * 0.75;
}
