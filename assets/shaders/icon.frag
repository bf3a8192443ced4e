#include "guarded.glsl"
#include "markings.glsl"

in vec2 uv;
flat in vec4 paint;
out vec4 pixel;

void main() {
    // The number is drawn larger than on a real ball, to be read from across the room.
    float radii = length(uv), bulge = root(1.0 - radii * radii);
    vec3 colour = markings(vec3(1.0, uv * 0.84), paint.rgb, paint.w);
    colour *= min(1.0, 0.66 + 0.42 * bulge + 0.2 * uv.y);
    colour += 0.55 - 0.55 * smoothstep(0.05, 0.2, distance(uv, vec2(-0.42, 0.62)));
    colour = mix(vec3(0.3, 0.34, 0.34), colour, below(radii, 1.0));  // or the 8 is lost on the slate
    pixel = vec4(colour, below(radii, 1.06));
}
