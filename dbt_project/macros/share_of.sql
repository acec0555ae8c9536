{#- A column's share of its total over a window; null when the total is zero. -#}
{% macro share_of(column, window) -%}
    {{ column }}::double / nullif(sum({{ column }}) over {{ window }}, 0)::double
{%- endmacro %}
