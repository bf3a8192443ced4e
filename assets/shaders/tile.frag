// A box with round corners, which smooths its own edge.

flat in vec3 shape;
flat in vec4 paint;
in vec2 offset;

out vec4 pixel;

void main() {
    float radius = min(shape.z, min(shape.x, shape.y));
    vec2 corner = abs(offset) - shape.xy + radius;
    float depth = radius - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
    float blur = max(max(fwidth(offset.x), fwidth(offset.y)), 1e-9);
    float inside = paint.a > 0.0 ? clamp(0.5 + (depth - paint.a) / blur, 0.0, 1.0) : 1.0;
    pixel = vec4(mix(BORDER, paint.rgb, inside), clamp(0.5 + depth / blur, 0.0, 1.0));
}
