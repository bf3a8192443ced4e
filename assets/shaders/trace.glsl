// Follows a pixel's line of sight past the ball that ball.vert covers.

#include "guarded.glsl"

uniform mat4 p3d_ViewProjectionMatrix;

in vec3 sight;
flat in vec4 ball;  // the centre, and the radius
flat in vec4 turn;
flat in vec4 paint;
flat in vec3 eye;
out vec4 pixel;

struct Pass {
    vec3 ray;
    vec3 aside;        // from the centre to the nearest point of the ray, in ball radii
    float radii;       // the length of that
    float pixel_size;  // in ball radii
    float cover;       // the share of the pixel that the ball fills
};

Pass trace() {
    vec3 ray = unit(sight), centre = ball.xyz - eye;
    vec3 aside = (ray * dot(centre, ray) - centre) / nonzero(ball.w);
    float radii = length(aside), size = length(vec2(dFdx(radii), dFdy(radii))) + 1e-6;
    return Pass(ray, aside, radii, size, clamp((1.0 - radii) / size + 0.5, 0.0, 1.0));
}

float depth_of(vec3 place) {
    vec4 clip = p3d_ViewProjectionMatrix * vec4(place, 1.0);
    return 0.5 + 0.5 * clip.z / nonzero(clip.w);
}
